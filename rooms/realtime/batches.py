"""Database work that many sockets ask for, done for all of them at once."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextvars import Context
from typing import Generic, TypeVar

from django.db import DatabaseError

from rooms.realtime.database import in_database

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Waiting = list[tuple[_Item, asyncio.Future[_Result]]]


class Batches(Generic[_Item, _Result]):
    """Items that arrive while one batch runs make up the next. On an idle server none waits.

    `work` gives one result for each item. A fault of the database is given to every item of the
    batch. After any other error each is tried alone, so that only the one at fault fails.

    For work that can wait, `rest_seconds` is a pause after each batch that left none waiting.
    Work that has a `thread` of its own deals with its own faults, and is never tried again.
    """

    def __init__(
        self,
        work: Callable[[list[_Item]], Sequence[_Result]],
        *,
        largest: int = 100,
        rest_seconds: float = 0,
        thread: Executor | None = None,
    ) -> None:
        self._work, self._largest, self._rest_seconds = work, largest, rest_seconds
        self._thread = thread
        self._running: dict[
            asyncio.AbstractEventLoop, tuple[_Waiting[_Item, _Result], asyncio.Task[None]]
        ] = {}

    def submit(self, item: _Item) -> asyncio.Future[_Result]:
        loop = asyncio.get_running_loop()
        if loop not in self._running:
            self._running[loop] = ([], loop.create_task(self._drain(loop), context=Context()))
        result: asyncio.Future[_Result] = loop.create_future()
        self._running[loop][0].append((item, result))
        return result

    async def _drain(self, loop: asyncio.AbstractEventLoop) -> None:
        waiting = self._running[loop][0]
        try:
            while waiting:
                batch = waiting[: self._largest]
                del waiting[: len(batch)]
                is_behind = bool(waiting)
                await self._run(batch)
                await asyncio.sleep(0 if is_behind else self._rest_seconds)
        finally:
            del self._running[loop]

    async def _run(self, batch: _Waiting[_Item, _Result]) -> None:
        try:
            items, loop = [item for item, _result in batch], asyncio.get_running_loop()
            if self._thread:
                values = await loop.run_in_executor(self._thread, self._work, items)
            else:
                values = await in_database(self._work, items)
        except Exception as error:
            may_retry = len(batch) > 1 and not (self._thread or isinstance(error, DatabaseError))
            for item, result in batch:
                if may_retry:
                    await self._run([(item, result)])
                elif not result.done():
                    result.set_exception(error)
        else:
            for (_item, result), value in zip(batch, values, strict=True):
                if not result.done():
                    result.set_result(value)
