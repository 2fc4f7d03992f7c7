"""Put the routes behind the guard, and serve them on the loopback address."""

import os
import secrets
import socket
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.exceptions import HTTPException

from relgraph.analyst.templating import TEMPLATES as SHARED_TEMPLATES
from relgraph.api.live import LiveRules
from relgraph.api.resuming import finish_changes
from relgraph.errors import NotFound, RelgraphError
from relgraph.pipeline.graph_facts import upgrade_graph_facts
from relgraph.web import api, pages, reviewing
from relgraph.web.guard import Guard
from relgraph.web.rendering import OWN_TEMPLATES, refusal
from relgraph.web.service import Service
from relgraph.workspace import Workspace, WorkspaceBusy

HOST = "127.0.0.1"
DEFAULT_PORT = 7480
STYLES = (SHARED_TEMPLATES / "style.css", OWN_TEMPLATES / "workbench.css")


def make_app(service: Service, token: str, port: int) -> FastAPI:
    # FastAPI's own pages of documentation would load scripts from other hosts.
    app = FastAPI(title="relgraph", version=version("relgraph"), docs_url=None, redoc_url=None)
    app.state.service, app.state.history = service, reviewing.History()
    for module in (api, pages, reviewing):
        app.include_router(module.router)
    style = "".join(path.read_text("utf-8") for path in STYLES)
    script = (OWN_TEMPLATES / "workbench.js").read_text("utf-8")
    app.add_route("/style.css", lambda _: Response(style, media_type="text/css"))
    app.add_route("/workbench.js", lambda _: Response(script, media_type="text/javascript"))
    for kind in (RelgraphError, HTTPException, RequestValidationError, sqlite3.Error):
        app.add_exception_handler(kind, _explain)
    # Cookies do not tell ports apart, so each server has a name of its own for its cookie.
    app.add_middleware(Guard, token=token, cookie=f"relgraph-{port}", refuse=refusal)
    return app


def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(request, error.status_code, f"{error.detail.rstrip('.')}.")
        case RequestValidationError():
            wrong = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
            return refusal(request, 422, " ".join(dict.fromkeys(wrong)))
        case WorkspaceBusy():
            return refusal(request, 409, f"Nothing was changed. {error}")
        case sqlite3.Error():
            return refusal(request, 503, f"The workspace's files cannot be used: {error}.")
    return refusal(request, 404 if isinstance(error, NotFound) else 400, str(error))


def serve(
    workspace: Workspace,
    *,
    port: int | None = None,
    rules: Path | str | None = None,
    on_ready: Callable[[str], object] = lambda url: None,
) -> None:
    """Serve the workbench and the HTTP API until interrupted. `on_ready` is given the link.

    With a rule file, there is only extraction, and the workspace is not opened.
    """
    with _listen(port) as listener:
        service = _start(workspace, rules)
        port, token = listener.getsockname()[1], secrets.token_urlsafe(32)
        # The log of requests would hold the token, and what was searched for.
        config = uvicorn.Config(
            make_app(service, token, port),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        config.load()
        on_ready(f"http://{HOST}:{port}/?token={token}")
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise RelgraphError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Give another --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _start(workspace: Workspace, rules: Path | str | None) -> Service:
    if rules:
        service = Service(None, LiveRules.from_file(rules, workspace.progress))
    elif workspace.exists:
        workspace.graph.verify()
        finish_changes(workspace)
        upgrade_graph_facts(workspace)
        service = Service(workspace)
    else:
        raise RelgraphError(
            f"There is no workspace at {workspace.home}. Run `relgraph run` or `relgraph demo` "
            "first, or give --rules."
        )
    with workspace.progress.task("Loading the rules"), suppress(*[RelgraphError] * (not rules)):
        service.rules().warm_up()  # a workspace may have no rules yet, and its pages say so
    return service
