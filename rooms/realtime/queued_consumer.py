"""A consumer that takes its client's messages and its groups' events from one queue, in order."""

import asyncio
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from rooms.realtime import hub


class QueuedConsumer(AsyncWebsocketConsumer):
    """Channels' own loop starts a task and waits for its one database thread for every message."""

    listening: set[str]
    _has_left = False

    async def listen_to(self, group: str) -> None:
        self.listening.add(group)
        await hub.current().join(group, self._events)

    def stop_listening_to(self, group: str) -> None:
        self.listening.discard(group)
        hub.current().leave(group, self._events)

    def post(self, handler: str, **fields: object) -> None:
        """Have a handler called after everything that is waiting now."""
        self._events.put_nowait({"type": handler, **fields})

    def post_when_done(self, handler: str, work: asyncio.Future[Any]) -> None:
        """Have a handler called with `{"result": ...}` if the work succeeds."""

        def post(done: asyncio.Future[Any]) -> None:
            if not done.cancelled() and not done.exception():
                self.post(handler, result=done.result())

        work.add_done_callback(post)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.listening = scope, send, set()
        self._events: hub.EventQueue = asyncio.Queue()
        reader = asyncio.create_task(self._read(receive))
        try:
            while True:
                message = await self._events.get()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            reader.cancel()
            for group in list(self.listening):
                self.stop_listening_to(group)

    async def websocket_connect(self, message: Any) -> None:
        """A crowd is let in a few at a time, so that no work is spent on those who give up."""
        async with hub.current().admission:
            if not self._has_left:
                await self.connect()

    async def websocket_disconnect(self, message: Any) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def _read(self, receive: Any) -> None:
        while True:
            message = await receive()
            self._has_left = message["type"] == "websocket.disconnect"
            self._events.put_nowait(message)
