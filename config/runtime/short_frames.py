"""A quicker way through Autobahn and Twisted for the small messages that are nearly all there is.

Each system call, and each call of Autobahn's C helpers, hands the GIL to any thread that wants it.
Their general way makes a dozen such calls to read a ping, and four to answer it.
"""

from typing import Any

from autobahn.websocket import protocol as autobahn_protocol
from daphne.ws_protocol import WebSocketProtocol

from config.runtime import garbage

_WHOLE_TEXT = 0x81  # the first byte of a frame that is a whole text message, uncompressed
_MASKED = 0x80
_HEAD = 6  # those two bytes, and the mask
_LONGEST = 125  # A longer frame has its length in further bytes.


class _Protocol(WebSocketProtocol):  # type: ignore[misc]
    __hash__ = object.__hash__  # Daphne's own is the same in effect, but written in Python.

    def dataReceived(self, data: bytes) -> None:
        """Autobahn is left whatever is not exactly one short message in ASCII."""
        size = len(data) - _HEAD
        is_short_text = 0 < size <= _LONGEST and data[0] == _WHOLE_TEXT
        if is_short_text and data[1] == _MASKED + size and self._is_between_messages():
            mask = (data[2:_HEAD] * 32)[:size]
            text = (int.from_bytes(data[_HEAD:]) ^ int.from_bytes(mask)).to_bytes(size)
            if text.isascii():
                self.onMessage(text, False)
                return
        garbage.count_received(data)
        super().dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted would first ask the system whether the socket has room, as it nearly always has.

        Whatever does not fit takes the usual way, which also notices a line that has failed.
        """
        line = self.transport
        is_first = not (self.send_queue or line.dataBuffer or line._tempDataLen)
        if is_first and self.state == self.STATE_OPEN and not (sync or chopsize):
            sent = line.writeSomeData(data)
            if sent == len(data):
                return
            if isinstance(sent, int):
                data = data[sent:]
        super().sendData(data, sync, chopsize)

    def _is_between_messages(self) -> bool:
        """And no ping is waiting for a sign of life, which Autobahn must then see."""
        is_busy = self.state != self.STATE_OPEN or self.data or self.current_frame
        return not (is_busy or self.inside_message or self.failedByMe or self.autoPingTimeoutCall)


def use_short_frames(websocket_factory: Any) -> None:
    websocket_factory.protocol = _Protocol
    # Autobahn lays out all its settings for each new socket, for a log that Daphne throws away.
    autobahn_protocol.pformat = str
