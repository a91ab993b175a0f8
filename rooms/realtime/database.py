"""Database work for sockets, off the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from rooms.common.database import reconnecting


def _give_way() -> None:
    """On a core that it shares with the event loop and the moves, interrupt neither on waking."""
    with suppress(AttributeError, OSError):  # Only Linux has these.
        if len(os.sched_getaffinity(0)) == 1:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


# Channels' own helper has one thread for all sockets, so one slow query would hold up every room.
_threads = ThreadPoolExecutor(4, "socket-database", initializer=_give_way)
_P = ParamSpec("_P")
_T = TypeVar("_T")


async def in_database(work: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Each thread keeps its connection: borrowing one costs about as much as a move's queries.

    Raises `DatabaseError` if the database cannot be used.
    """
    job = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_threads, reconnecting, job)
