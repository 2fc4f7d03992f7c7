"""Turn a template into a page, and an error into a page or into JSON."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, Response

from relgraph.analyst.templating import environment

OWN_TEMPLATES = Path(__file__).with_name("templates")
TEMPLATES = environment(OWN_TEMPLATES)
HEADINGS = {401: "The token is missing", 404: "Not found", 409: "Busy", 413: "Too much at once"}


def link(path: str, /, **query: object) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


TEMPLATES.globals["link"] = link


def here(request: Request) -> str:
    """The page's own address, less the token and the note of the last verdict."""
    query = {k: v for k, v in request.query_params.items() if k not in ("token", "undo")}
    return link(request.url.path, **query)


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    state = request.app.state
    is_let_in = status not in (401, 403)
    common = {
        "service": state.service if is_let_in else None,
        "here": here(request),
        "done": state.history.get(request.query_params.get("undo")) if is_let_in else None,
    }
    return HTMLResponse(TEMPLATES.get_template(template).render(common | values), status)


def refusal(request: Request, status: int, message: str) -> Response:
    if request.url.path.startswith(("/api/", "/openapi")):
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"detail": message}, status, headers)
    heading = HEADINGS.get(status, "That did not work")
    return page(
        request, "error.html", status, heading=heading, message=message, again=status == 409
    )
