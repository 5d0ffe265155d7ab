"""Keeping the server to its own pages: no other site may use it, or be let into them."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_NAMES = (HOST, "localhost")
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' blob: data:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


def refusal(headers: Headers, method: str) -> str | None:
    """A foreign Host means DNS rebinding, and a foreign Origin a page that is not ours."""
    host = headers.get("host", "").lower()
    name, _, port = host.partition(":")
    if name not in _NAMES or (port and not port.isdecimal()):
        return f"this server answers only as {' or '.join(_NAMES)}"
    foreign = headers.get("origin", f"http://{host}").lower() != f"http://{host}"
    embedded = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    if foreign or (embedded and (method != "GET" or headers.get("sec-fetch-mode") != "navigate")):
        return "this server answers only its own pages"
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (reason := refusal(Headers(scope=scope), scope["method"])):
            app = JSONResponse({"error": reason}, 403)
        await app(scope, receive, marked)
