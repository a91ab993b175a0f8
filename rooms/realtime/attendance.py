"""Storing the comings and goings of this process's sockets, many in one transaction."""

import asyncio
import time
from collections import deque

from django.utils import timezone

from rooms.models import Connection
from rooms.realtime.batches import Batches
from rooms.services import presence

# When this many lines die within a second, a proxy or a network has failed and they will be back.
CROWD = 50
# No longer than the sockets of a killed process count as open.
GRACE_SECONDS = 10


def _record(changes: list[tuple[Connection, bool]]) -> list[None]:
    presence.record(
        entered=[connection for connection, is_open in changes if is_open],
        left=[connection for connection, is_open in changes if not is_open],
    )
    return [None] * len(changes)


_changes = Batches(_record)
_latest_deaths: deque[float] = deque(maxlen=CROWD)
# Those whose grace is running, by player and room.
_awaited: dict[tuple[int, int | None], Connection] = {}


async def enter(connection: Connection) -> None:
    entered = _changes.submit((connection, True))
    if replaced := _awaited.get(_place(connection)):
        _leave_late(replaced)
    await entered


async def leave(connection: Connection) -> None:
    """A crowd that was cut off is given time to come back, before it is recorded as gone.

    Whoever is back by then has never been away, so their rooms need not be changed and told twice.
    """
    if connection.silent_since and _is_one_of_a_crowd() and _place(connection) not in _awaited:
        connection.lost_at, _awaited[_place(connection)] = timezone.now(), connection
        asyncio.get_running_loop().call_later(GRACE_SECONDS, _leave_late, connection)
    else:
        await _changes.submit((connection, False))


def _place(connection: Connection) -> tuple[int, int | None]:
    return connection.player_id, connection.room_id


def _is_one_of_a_crowd() -> bool:
    _latest_deaths.append(time.monotonic())
    return len(_latest_deaths) == CROWD and _latest_deaths[-1] - _latest_deaths[0] < 1


def _leave_late(connection: Connection) -> None:
    if _awaited.get(_place(connection)) is connection:
        del _awaited[_place(connection)]
        # Nobody waits for the outcome. After a failure the row lapses with its node.
        _changes.submit((connection, False)).cancel()
