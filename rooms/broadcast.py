"""Sending to groups of sockets, from any thread or process, once the transaction has committed.

A push may be lost, and that is never an error: clients notice by the room's version.
"""

import asyncio
import json
import logging
from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

_log = logging.getLogger(__name__)
_server_loop: asyncio.AbstractEventLoop | None = None


def room_group(code: str) -> str:
    return f"room.{code}"


def player_group(player_id: int) -> str:
    """Every socket of a player."""
    return f"player.{player_id}"


def browser_group(browser_key: str) -> str:
    """Every socket of one browser."""
    return f"browser.{browser_key}"


def use_running_loop() -> None:
    """Send through the sockets' own loop from now on: the in-memory layer is not thread-safe."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def push(group: str, message: Mapping[str, object]) -> None:
    _after_commit(group, {"type": "push", "text": json.dumps(message, separators=(",", ":"))})


def hang_up(group: str) -> None:
    """Close a group's sockets, whose identity has changed. Their pages connect again."""
    _after_commit(group, {"type": "hang_up"})


def _after_commit(group: str, event: dict[str, Any]) -> None:
    def send() -> None:
        if _server_loop and _server_loop.is_running():
            asyncio.run_coroutine_threadsafe(_send(group, event), _server_loop)
        else:
            async_to_sync(_send)(group, event)

    transaction.on_commit(send)


async def _send(group: str, event: dict[str, Any]) -> None:
    try:
        if layer := get_channel_layer():
            await layer.group_send(group, event)
    except Exception as error:
        _log.warning("A push was lost: %s", error)
