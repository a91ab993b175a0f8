"""Sending to groups of sockets, from any thread or process, once the transaction has committed.

Every push goes to every web process, whose `hub` hands it to its own sockets. Pushes that
are ready together then share one message, and a new socket costs Redis no subscription.
A push may be lost, and that is never an error: clients notice by the room's version.
"""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Mapping
from contextvars import Context

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

WEB_PROCESSES = "web"
Event = dict[str, str]

_log = logging.getLogger(__name__)
_encode = json.JSONEncoder(separators=(",", ":")).encode


def room_group(code: str) -> str:
    return f"room.{code}"


def player_group(player_id: int) -> str:
    """Every socket of a player."""
    return f"player.{player_id}"


def site_group(player_id: int) -> str:
    """The site sockets of a player: one for each page that they have open."""
    return f"site.{player_id}"


def browser_group(browser_key: str) -> str:
    """Every socket of one browser."""
    return f"browser.{browser_key}"


def push(group: str, message: Mapping[str, object]) -> None:
    _after_commit(group, {"type": "push", "text": _encode(message)})


def hang_up(group: str) -> None:
    """Close a group's sockets, whose identity has changed. Their pages connect again."""
    _after_commit(group, {"type": "hang_up"})


class _Outbox:
    """Sends in order, on the sockets' own loop: the in-memory layer is not thread-safe."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[str, Event]] = deque()
        self._is_woken = False
        self._sender: asyncio.Task[None] | None = None

    def put(self, group: str, event: Event) -> None:
        self._waiting.append((group, event))
        if not self._is_woken:
            self._is_woken = True
            self.loop.call_soon_threadsafe(self._wake, context=Context())

    def _wake(self) -> None:
        self._is_woken = False
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._waiting:
            await _send([self._waiting.popleft() for _ in range(len(self._waiting))])


_outbox: _Outbox | None = None


def use_running_loop() -> None:
    """Send through this loop from now on, instead of starting one for each push."""
    global _outbox
    if _outbox is None or _outbox.loop is not asyncio.get_running_loop():
        _outbox = _Outbox()


def _after_commit(group: str, event: Event) -> None:
    def send() -> None:
        if _outbox and _outbox.loop.is_running():
            _outbox.put(group, event)
        else:
            async_to_sync(_send)([(group, event)])

    transaction.on_commit(send)


async def _send(events: list[tuple[str, Event]]) -> None:
    try:
        if layer := get_channel_layer():
            await layer.group_send(WEB_PROCESSES, {"type": "events", "events": events})
    except Exception as error:
        _log.warning("%d pushes were lost: %s", len(events), error)
