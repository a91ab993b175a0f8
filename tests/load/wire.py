"""A socket that keeps itself up as frontend/static/js/lib/socket.js does, at little cost.

It has no task of its own, since thousands of them share the cores with the server.
"""

import asyncio
import json
import random

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

PING_SECONDS = 5
SILENCE_SECONDS = 4
HANDSHAKE_SECONDS = 12


class _Connection(asyncio.Protocol):
    def __init__(self, wire):
        self.wire = wire
        self.protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{wire.port}{wire.path}"))

    def connection_made(self, transport):
        self.transport, request = transport, self.protocol.connect()
        request.headers["Cookie"] = self.wire.cookie
        self.protocol.send_request(request)
        self.flush()

    def data_received(self, data):
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT and self.wire:
                self.wire.receive(json.loads(event.data))
        self.flush()

    def flush(self):
        if data := b"".join(self.protocol.data_to_send()):
            self.transport.write(data)

    def connection_lost(self, error):
        if self.wire:
            self.wire.drop("closed")


class Wire:
    """Subclasses give `take`, and set `in_step` once they have all that their page shows."""

    def __init__(self, port, path, cookie):
        self.port, self.path, self.cookie = port, path, cookie
        self.in_step = asyncio.Event()
        # What a player would have noticed: refusals, and lines that closed or went silent.
        self.troubles = []
        self._loop = asyncio.get_running_loop()
        self._connection = self._dialling = self._pinger = self._waiting_since = None
        self._failures = 0

    def take(self, message):
        raise NotImplementedError

    def open(self):
        self._dialling = asyncio.create_task(self._dial(is_retry=False))
        self._pinger = self._loop.call_later(random.uniform(0, PING_SECONDS), self._ping)

    def leave(self):
        """As when the page is closed."""
        if self._pinger:
            self._pinger.cancel()
        if self.is_up:
            self._connection.protocol.send_close(1001)
            self._connection.flush()
        self._forget_connection()

    def drop(self, trouble=None):
        """Cut the line with no goodbye, and connect again after the page's own wait."""
        if trouble:
            self.troubles.append(trouble)
        self._forget_connection()
        self._dialling = asyncio.create_task(self._dial(is_retry=True))

    @property
    def is_up(self):
        return self._connection is not None and self._dialling is None

    def send(self, **message):
        if self.is_up:
            self._connection.protocol.send_text(json.dumps(message).encode())
            self._connection.flush()
            self._waiting_since = self._waiting_since or self._loop.time()

    def receive(self, message):
        if self._dialling:
            self._dialling.cancel()
            self._dialling, self._failures = None, 0
        if self._waiting_since and self._loop.time() - self._waiting_since > SILENCE_SECONDS:
            self.drop("silent")
            return
        self._waiting_since = None
        if message["type"] == "error":
            self.troubles.append(message["code"])
        else:
            self.take(message)

    def _forget_connection(self):
        self.in_step.clear()
        if self._dialling:
            self._dialling.cancel()
        if self._connection:
            self._connection.wire = None
            self._connection.transport.abort()
        self._connection = self._dialling = self._waiting_since = None

    def _ping(self):
        self._pinger = self._loop.call_later(PING_SECONDS, self._ping)
        if self._waiting_since and self._loop.time() - self._waiting_since > SILENCE_SECONDS:
            self.drop("silent")
        self.send(type="ping")

    async def _dial(self, is_retry):
        """The first message cancels it."""
        try:
            if is_retry:
                wait, self._failures = min(4, 0.25 * 2**self._failures), self._failures + 1
                await asyncio.sleep(wait * random.uniform(0.5, 1))
                async with asyncio.timeout(
                    min(self._failures * SILENCE_SECONDS, HANDSHAKE_SECONDS)
                ):
                    await self._probe()
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                _transport, self._connection = await self._loop.create_connection(
                    lambda: _Connection(self), "127.0.0.1", self.port
                )
                await self._loop.create_future()
        except (OSError, TimeoutError, asyncio.IncompleteReadError):
            self.drop("unanswered")

    async def _probe(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            await reader.readuntil(b"}")
        finally:
            writer.close()
