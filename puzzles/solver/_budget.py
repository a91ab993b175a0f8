"""Limits on a search, and the meter that enforces them."""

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

    def tick(self) -> None:
        self.positions += 1
        if self._budget.positions is not None and self.positions > self._budget.positions:
            raise BudgetExceeded("positions")
        if time.monotonic() > self._deadline:
            raise BudgetExceeded("time")
        if self.positions % _CHECK_EVERY == 0:
            self._check_memory()

    def _check_memory(self) -> None:
        resident = psutil.Process().memory_info().rss
        self._baseline = self._baseline or resident
        if resident - self._baseline > self._budget.megabytes * 2**20 * _USABLE_MEMORY:
            raise BudgetExceeded("memory")
