"""What every request must pass: the host, the origin, the token and the limit on its size."""

import re
import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from relgraph.limits import MAX_REQUEST_BYTES

# Any port will do, since a tunnel may change it. Another name would be a rebound one.
LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)
MOST_DISCARDED_BYTES = 64 * MAX_REQUEST_BYTES
READING = ("GET", "HEAD")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
TOO_LARGE = f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes. Send less at a time."
NO_TOKEN = (
    "Open the link that `relgraph serve` printed, which has the token. "
    "A program sends it as the header Authorization: Bearer TOKEN."
)

type Refuse = Callable[[Request, int, str], Response]


class Guard:
    def __init__(self, app: ASGIApp, token: str, cookie: str, refuse: Refuse) -> None:
        self._app, self._token, self._cookie, self._refuse = app, token, cookie, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope, receive)
        is_link = request.method in READING and self._is_token(request.query_params.get("token"))

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if is_link and message["status"] != 403:
                    cookie = f"{self._cookie}={self._token}; HttpOnly; SameSite=Strict; Path=/"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if refusal := self._refusal(request, is_link):
            return await self._refuse(request, *refusal)(scope, receive, send_safely)
        try:
            body = await _body(request)
        except ClientDisconnect:
            return None
        if body is None:
            return await self._refuse(request, 413, TOO_LARGE)(scope, receive, send_safely)
        waiting = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return waiting.pop() if waiting else await receive()

        await self._app(scope, receive_again, send_safely)

    def _refusal(self, request: Request, is_link: bool) -> tuple[int, str] | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not LOOPBACK.fullmatch(host):
            return 403, "relgraph answers only to 127.0.0.1 and localhost."
        if origin not in (None, f"http://{host}"):
            return 403, "relgraph takes no requests from the pages of other sites."
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if is_link or (scheme.lower() == "bearer" and self._is_token(bearer.strip())):
            return None
        if not self._is_token(request.cookies.get(self._cookie)):
            return 401, NO_TOKEN
        # A browser sends the cookie unasked, so a change must show that our own page made it.
        if request.method not in READING and origin is None:
            return 403, "A change needs the header Origin, or the token as Authorization: Bearer."
        return None

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._token.encode())


async def _body(request: Request) -> bytes | None:
    """Return None for one that is too large. A client hears no answer until it has sent it all."""
    body, size = b"", 0
    async for chunk in request.stream():
        size += len(chunk)
        if size <= MAX_REQUEST_BYTES:
            body += chunk
        elif size > MOST_DISCARDED_BYTES:
            break
    return body if size <= MAX_REQUEST_BYTES else None
