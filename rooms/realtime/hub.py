"""A web process's one subscription to the channel layer, shared out among its sockets."""

import asyncio
import logging
from collections import defaultdict
from contextvars import Context
from typing import Any

from channels.layers import get_channel_layer

from rooms.realtime import broadcast

EventQueue = asyncio.Queue[dict[str, Any]]

_log = logging.getLogger(__name__)
_SETTING_UP_AT_ONCE = 200


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.admission = asyncio.Semaphore(_SETTING_UP_AT_ONCE)
        self._members: defaultdict[str, set[EventQueue]] = defaultdict(set)
        self._has_tried = asyncio.Event()
        self._name = broadcast.use_running_loop(self._distribute)
        self._listener = asyncio.create_task(self._listen(), context=Context())

    async def join(self, group: str, queue: EventQueue) -> None:
        """Works while Redis is down too: pongs then show what other processes have changed."""
        self._members[group].add(queue)
        await self._has_tried.wait()

    def leave(self, group: str, queue: EventQueue) -> None:
        self._members[group].discard(queue)
        if not self._members[group]:
            del self._members[group]

    async def _listen(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(broadcast.WEB_PROCESSES, channel)
                self._has_tried.set()
                while True:
                    message = await layer.receive(channel)
                    if message.get("sender") != self._name:
                        self._distribute(message["events"])
            except Exception as error:
                _log.warning("Not receiving pushes: %s", error)
                self._has_tried.set()
                await asyncio.sleep(1)

    def _distribute(self, events: broadcast.Events) -> None:
        for group, event in events:
            for queue in self._members.get(group, ()):
                queue.put_nowait(event)


_hub: Hub | None = None


def current() -> Hub:
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub
