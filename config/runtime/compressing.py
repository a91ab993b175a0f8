"""gzip for static files that were not compressed beforehand."""

import gzip
from functools import lru_cache
from typing import Any

_TEXT_TYPES = (b"text/", b"image/svg+xml")


def with_compression(files: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        accepted = dict(scope["headers"]).get(b"accept-encoding", b"")
        wanted = scope["method"] == "GET" and b"gzip" in accepted
        await files(scope, receive, _compressing(send) if wanted else send)

    return application


def _compressing(send: Any) -> Any:
    """Holds back the head of a text until its whole body, and so its new length, is known."""
    head: dict[str, Any] = {}
    chunks: list[bytes] = []

    async def relay(message: dict[str, Any]) -> None:
        if message["type"] == "http.response.start" and _is_whole_text(message):
            head.update(message)
        elif not head:
            await send(message)
        else:
            chunks.append(message.get("body", b""))
            if not message.get("more_body"):
                body = _gzipped(b"".join(chunks))
                await send({**head, "headers": _headers(head["headers"], len(body))})
                await send({"type": "http.response.body", "body": body})

    return relay


def _is_whole_text(head: dict[str, Any]) -> bool:
    headers = {name.lower(): value for name, value in head["headers"]}
    # A missing file falls through to Django, whose pages hold secrets and carry no ETag.
    is_file = head["status"] == 200 and b"etag" in headers and b"content-encoding" not in headers
    return is_file and bool(headers.get(b"content-type", b"").startswith(_TEXT_TYPES))


def _headers(plain: list[tuple[bytes, bytes]], length: int) -> list[tuple[bytes, bytes]]:
    return [
        *(header for header in plain if header[0].lower() != b"content-length"),
        (b"content-length", b"%d" % length),
        (b"content-encoding", b"gzip"),
        (b"vary", b"Accept-Encoding"),
    ]


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)
