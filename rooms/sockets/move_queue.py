"""Group commit: the moves that arrive while one transaction runs share the next one.

A move that finds the queue idle is played at once. Under load, a dozen moves cost the statements
and the wait for the disk of one. Each is answered only after its commit.
"""

import asyncio
import logging
from collections.abc import Sequence

from django.db import DatabaseError

from rooms.refusals import Refusal
from rooms.services import moves, uptime
from rooms.sockets.database import in_database

_log = logging.getLogger(__name__)
_LARGEST_BATCH = 100


class _Queue:
    def __init__(self) -> None:
        self.waiting: list[tuple[moves.Request, asyncio.Future[moves.Outcome]]] = []
        self.task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while batch := self.waiting[:_LARGEST_BATCH]:
                del self.waiting[: len(batch)]
                outcomes = await _try_together([request for request, _answer in batch])
                for (_request, answer), outcome in zip(batch, outcomes, strict=True):
                    if not answer.done():
                        answer.set_result(outcome)
        finally:
            del _queues[asyncio.get_running_loop()]


_queues: dict[asyncio.AbstractEventLoop, _Queue] = {}


async def play(request: moves.Request) -> int:
    """`moves.play_move`, for a socket."""
    loop = asyncio.get_running_loop()
    if loop not in _queues:
        _queues[loop] = _Queue()
    answer: asyncio.Future[moves.Outcome] = loop.create_future()
    _queues[loop].waiting.append((request, answer))
    outcome = await answer
    if isinstance(outcome, Refusal):
        raise outcome
    return await in_database(_play_alone, request) if outcome is None else outcome


async def _try_together(requests: Sequence[moves.Request]) -> list[moves.Outcome]:
    """If the batch fails, each move is tried alone, so that one room's fault is its own."""
    try:
        return await in_database(_play_together, requests)
    except Exception as error:
        if not isinstance(error, DatabaseError):
            _log.exception("A batch of moves failed")
        return [None] * len(requests)


def _play_together(requests: Sequence[moves.Request]) -> list[moves.Outcome]:
    uptime.pulse_if_late()
    return moves.play_moves(requests, wait=False)


def _play_alone(request: moves.Request) -> int:
    uptime.pulse_if_late()
    return moves.play_move(*request)
