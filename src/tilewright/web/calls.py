"""From a request to a call of a plain function, off the event loop, and from its result back."""

import base64
import binascii
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from anyio import CapacityLimiter, to_thread
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from tilewright.errors import InputError, TilewrightError
from tilewright.puzzle.spec import convert

T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]

MOST_BYTES = 8 * 2**20
_AT_ONCE = CapacityLimiter(4)


class Nothing(Struct):
    pass


class Upload(Struct):
    name: str
    data: str
    """In base 64, since the file may be in any encoding."""

    def content(self) -> bytes:
        try:
            return base64.b64decode(self.data, validate=True)
        except (binascii.Error, ValueError):
            raise InputError("the upload is damaged", file=self.name) from None


async def body_of(request: Request, kind: type[T]) -> T:
    declared, data = request.headers.get("content-length", "0"), bytearray()
    too_large = HTTPException(
        413, f"the request is larger than {MOST_BYTES // 2**20} MiB, the limit"
    )
    if len(declared) > 12 or int(declared) > MOST_BYTES:
        raise too_large
    async for chunk in request.stream():
        data += chunk
        if len(data) > MOST_BYTES:
            raise too_large
    try:
        parsed = msgspec.json.decode(data)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise InputError("the request is not valid JSON") from None
    return convert(parsed, kind)


def reply(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def call(function: Callable[[T], Any], kind: type[T]) -> Endpoint:
    """An endpoint that takes a `kind` as JSON. The function returns JSON's data, or bytes."""

    async def endpoint(request: Request) -> Response:
        result = await to_thread.run_sync(function, await body_of(request, kind), limiter=_AT_ONCE)
        return (
            Response(result, media_type="application/octet-stream")
            if isinstance(result, bytes)
            else reply(result)
        )

    return endpoint


async def failure(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return reply({"error": error.detail}, error.status_code)
    return reply(
        {"error": str(error) if isinstance(error, TilewrightError) else "out of memory"}, 400
    )
