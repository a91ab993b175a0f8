"""A file to download, which is never in memory as a whole."""

import tempfile
from collections.abc import AsyncIterator, Iterable
from typing import IO

from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

_CHUNK_BYTES = 256 * 1024


def attachment(parts: Iterable[str], name: str, content_type: str) -> HttpResponseBase:
    """It is written out before it is sent, so that a failure cannot look like a short file."""
    file = tempfile.SpooledTemporaryFile(_CHUNK_BYTES)  # noqa: SIM115 - closed once it is sent
    for text in parts:
        file.write(text.encode())
    size = file.tell()
    file.seek(0)
    headers = {
        "Content-Type": content_type,
        "Content-Length": size,
        "Content-Disposition": content_disposition_header(True, name),
    }
    if size <= _CHUNK_BYTES:
        with file:
            return HttpResponse(file.read(), headers=headers)
    if not connection.in_atomic_block:
        connection.close()  # A slow link must not keep one of the pool's connections.
    return StreamingHttpResponse(_chunks(file), headers=headers)


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator into a list first."""
    with file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
