"""Answers the pings of all of a process's room sockets with one query every quarter second."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import DatabaseError

from rooms.models import Room
from rooms.sockets.database import in_database

_Answer = Callable[[int | None], Awaitable[None]]
_GATHER_SECONDS = 0.25


class _Batch:
    def __init__(self) -> None:
        self.waiting: list[tuple[str, _Answer]] = []
        self.task = asyncio.create_task(self._answer())

    async def _answer(self) -> None:
        try:
            await asyncio.sleep(_GATHER_SECONDS)
        finally:
            del _gathering[asyncio.get_running_loop()]
        # With the database down there is no pong, and the pages rightly say that they are cut off.
        with suppress(DatabaseError):
            versions = await in_database(_versions, {code for code, _answer in self.waiting})
            for code, answer in self.waiting:
                with suppress(Exception):  # A socket that has closed must not silence the rest.
                    await answer(versions.get(code))


_gathering: dict[asyncio.AbstractEventLoop, _Batch] = {}


def ask_version(code: str, answer: _Answer) -> None:
    """Have `answer` called soon with the room's stored version, or None if it is gone."""
    loop = asyncio.get_running_loop()
    if loop not in _gathering:
        _gathering[loop] = _Batch()
    _gathering[loop].waiting.append((code, answer))


def _versions(codes: set[str]) -> dict[str, int]:
    return dict(Room.objects.filter(code__in=codes).values_list("code", "version"))
