"""Limits on a search, and the meter that enforces them."""

import sys
import time
from dataclasses import dataclass

import psutil

_CHECK_EVERY = 256
# A table that doubles needs room beyond what was last measured, and so does the interpreter.
_USABLE_MEMORY = 0.8


@dataclass(frozen=True)
class Budget:
    """`positions` limits the work itself, so it runs out at the same point on every machine."""

    seconds: float = 60.0
    megabytes: float = 1024
    positions: int | None = None


DEFAULT_BUDGET = Budget()


class BudgetExceeded(Exception):
    """The search stopped with no answer. `resource` is "time", "memory" or "positions"."""

    def __init__(self, resource: str) -> None:
        super().__init__(resource)
        self.resource = resource

    def __str__(self) -> str:
        return f"The solver ran out of {self.resource} before it could prove an answer."


class Meter:
    """Counts the positions searched against one budget."""

    def __init__(self, budget: Budget) -> None:
        self.positions = 0
        self._budget = budget
        self._deadline = time.monotonic() + budget.seconds
        self._baseline: int | None = None

    @property
    def usable_bytes(self) -> float:
        return self._budget.megabytes * 2**20 * _USABLE_MEMORY

    @property
    def positions_left(self) -> int:
        most = self._budget.positions
        return sys.maxsize if most is None else most - self.positions

    def tick(self, positions: int = 1) -> None:
        self.positions += positions
        if self.positions_left < 0:
            raise BudgetExceeded("positions")
        if time.monotonic() > self._deadline:
            raise BudgetExceeded("time")
        if self.positions % _CHECK_EVERY < positions:
            self._check_memory()

    def _check_memory(self) -> None:
        resident = psutil.Process().memory_info().rss
        self._baseline = self._baseline or resident
        if resident - self._baseline > self.usable_bytes:
            raise BudgetExceeded("memory")
