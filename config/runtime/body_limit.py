"""A cap on request bodies. Daphne stores a whole body before the application hears of it."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from config.runtime import garbage
from rooms.common.language import language_of

# Above the largest puzzle file, so that the import pages can give their own reasons.
MAX_BODY_BYTES = 8 * 1024 * 1024
# A browser reads no answer until it has sent everything, so the rest is read and thrown away.
_LINGER_SECONDS = 30
# The site has no use for these, and Daphne answers 500 if either is not ASCII.
_UNUSED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    refusals: dict[str, bytes]  # by language
    _received = 0
    _is_refused = False

    def __init__(self, *args: Any) -> None:
        # Django parses forms, in a thread. Twisted would do it first, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length and length > MAX_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._is_refused:
            return
        if self._received > MAX_BODY_BYTES:  # a body that did not declare its length
            self._refuse()
        else:
            garbage.count_received(data)
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        for name in _UNUSED_HEADERS:
            self.requestHeaders.removeHeader(name)
        if not self._is_refused:
            super().requestReceived(*request_line)

    def _refuse(self) -> None:
        self._is_refused = True
        self.channel.dataReceived = lambda data: None
        self.transport.write(self.refusals[self._language()])
        self.channel.callLater(_LINGER_SECONDS, self.transport.loseConnection)

    def _language(self) -> str:
        def header(name: bytes) -> str:
            return str((self.getHeader(name) or b"").decode("latin1"))

        return language_of(header(b"accept-language"), parse_cookie(header(b"cookie")))


def limit_bodies(http_factory: Any) -> None:
    _BoundedRequest.refusals = {code: _refusal(code) for code, _name in settings.LANGUAGES}
    build = http_factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = _BoundedRequest
        return protocol

    http_factory.buildProtocol = build_bounded


def _refusal(language: str) -> bytes:
    with translation.override(language):
        page = render_to_string("413.html").encode()
    head = [
        "HTTP/1.1 413 Content Too Large",
        "Connection: close",
        "Content-Type: text/html; charset=utf-8",
        f"Content-Security-Policy: {settings.CONTENT_SECURITY_POLICY}",
        f"Content-Length: {len(page)}",
    ]
    return "\r\n".join([*head, "", ""]).encode() + page
