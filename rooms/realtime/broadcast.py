"""Sending to groups of sockets, from any thread or process, once the transaction has committed.

A web process hands its pushes straight to its own sockets. Every push also goes to every other web
process, whose `hub` hands it to theirs. Pushes that are ready together then share one message, and
a new socket costs Redis no subscription.
A push may be lost, and that is never an error: clients notice by the room's version.
"""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Callable, Mapping
from contextvars import Context

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

WEB_PROCESSES = "web"
Event = dict[str, str]
Events = list[tuple[str, Event]]
# A busy process sends the others one message in this time.
_REST_SECONDS = 0.01

_log = logging.getLogger(__name__)
encode = json.JSONEncoder(separators=(",", ":")).encode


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
    _after_commit(group, {"type": "push", "text": encode(message)})


def hang_up(group: str) -> None:
    """Close a group's sockets, whose identity has changed. Their pages connect again."""
    _after_commit(group, {"type": "hang_up"})


class _Outbox:
    """Sends in order, on the sockets' own loop: the in-memory layer is not thread-safe."""

    def __init__(self, deliver: Callable[[Events], None]) -> None:
        self.loop, self.name, self._deliver = (
            asyncio.get_running_loop(),
            secrets.token_hex(8),
            deliver,
        )
        self._waiting: deque[tuple[str, Event]] = deque()
        self._unsent: Events = []
        self._is_woken = False
        self._sender: asyncio.Task[None] | None = None

    def put(self, group: str, event: Event) -> None:
        self._waiting.append((group, event))
        if not self._is_woken:
            self._is_woken = True
            self.loop.call_soon_threadsafe(self._wake, context=Context())

    def _wake(self) -> None:
        self._is_woken = False
        events = [self._waiting.popleft() for _ in range(len(self._waiting))]
        self._deliver(events)
        self._unsent += events
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._unsent:
            events, self._unsent = self._unsent, []
            await _send(events, self.name)
            await asyncio.sleep(_REST_SECONDS)


_outbox: _Outbox | None = None


def use_running_loop(deliver: Callable[[Events], None]) -> str:
    """Send through this loop from now on, instead of starting one for each push.

    Returns the `sender` of the messages whose events `deliver` has been given already.
    """
    global _outbox
    _outbox = _Outbox(deliver)
    return _outbox.name


def _after_commit(group: str, event: Event) -> None:
    def send() -> None:
        if _outbox and _outbox.loop.is_running():
            _outbox.put(group, event)
        else:
            async_to_sync(_send)([(group, event)])

    transaction.on_commit(send)


async def _send(events: Events, sender: str = "") -> None:
    try:
        if layer := get_channel_layer():
            message = {"type": "events", "events": events, "sender": sender}
            await layer.group_send(WEB_PROCESSES, message)
    except Exception as error:
        _log.warning("%d pushes were lost: %s", len(events), error)
