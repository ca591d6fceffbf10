"""What every response gets, whatever made it: security headers, CORS and a line in the access log."""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

import anyio

from projections.phrasing import printable
from scuffle.server.problems import BAD_REQUEST, MEDIA_TYPE, log
from scuffle.server.settings import Settings

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

HEAD_BYTES = 64 * 1024
LINGER_SECONDS = 5

_SECURITY = {
    b"content-security-policy": (
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cache-control": b"no-store",
}
_PREFLIGHT = [
    (b"access-control-allow-methods", b"GET, POST, PATCH, DELETE"),
    (b"access-control-allow-headers", b"Authorization, Content-Type, Idempotency-Key, Last-Event-ID"),
    (b"access-control-max-age", b"600"),
]


class CommonHeaders:
    """Stands outside Litestar, so that it also covers the errors that no route sees."""

    def __init__(self, app: Callable[..., Awaitable[None]], settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = dict(scope["headers"])
        cors = self._cors(given.get(b"origin", b""))
        unread = given.get(b"content-length", b"0") != b"0" or b"transfer-encoding" in given

        async def receiving() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list((_SECURITY | cors | dict(message["headers"])).items())
                self._note(scope, message["status"])
            elif unread and not message.get("more_body"):
                # Closing on a client that is still sending would reset the connection before it read the answer.
                await send({**message, "more_body": True})
                with anyio.move_on_after(LINGER_SECONDS):
                    while unread:
                        await receiving()
                message = {"type": "http.response.body"}
            await send(message)

        if _head_bytes(scope) > HEAD_BYTES:  # h11 holds to the limit only a head that arrives in pieces
            headers = [(b"content-type", MEDIA_TYPE.encode())]
            await sending({"type": "http.response.start", "status": 400, "headers": headers})
            return await sending({"type": "http.response.body", "body": BAD_REQUEST})
        if scope["method"] == "OPTIONS" and b"access-control-allow-origin" in cors:
            await sending({"type": "http.response.start", "status": 204, "headers": _PREFLIGHT})
            return await sending({"type": "http.response.body"})
        as_get = scope["method"] == "HEAD" and not scope["path"].rstrip("/").endswith("/stream")
        return await self._app({**scope, "method": "GET"} if as_get else dict(scope), receiving, sending)

    def _cors(self, origin: bytes) -> dict[bytes, bytes]:
        origins = self._settings.origins
        headers = {b"vary": b"Origin"} if origins else {}
        if origin and ("*" in origins or origin.decode("latin-1") in origins):
            headers[b"access-control-allow-origin"] = b"*" if "*" in origins else origin
            headers[b"access-control-expose-headers"] = b"Retry-After, Content-Disposition"
        return headers

    def _note(self, scope: Message, status: int) -> None:
        if self._settings.access_log:
            # Never the query, where an EventSource puts its token, nor what a client has encoded into the path.
            path = printable(scope["path"].partition("?")[0].partition("#")[0])
            log.info("%s %s %s %d", printable((scope.get("client") or ["-"])[0]), scope["method"], path, status)


def _head_bytes(scope: Message) -> int:
    headers = sum(len(name) + len(value) + len(b": \r\n") for name, value in scope["headers"])
    return len(scope["raw_path"]) + len(scope["query_string"]) + headers
