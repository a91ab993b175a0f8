"""Chooses what runs the kernel: the interpreter at first, and machine code once it pays."""

import subprocess
import time

from puzzles.solver import _native as native
from puzzles.solver._kernel import exact
from puzzles.solver._kernel.layout import Memory

# Seconds of interpreted search in this process before it loads the machine code, which takes a
# little longer than that, and before it has the code compiled if there is none.
_LOAD_AFTER, _COMPILE_AFTER = 0.02, 0.5
# Each comes to a few milliseconds between looks at the budget.
_INTERPRETED_STEPS, _COMPILED_STEPS = 32, 16_384


class Engine:
    def __init__(self) -> None:
        self._compiled: native.Compiled | None = None
        self._compiler: subprocess.Popen[bytes] | None = None
        self._interpreted_seconds = 0.0

    def advance(self, m: Memory, steps: int) -> int:
        """Search for a moment, and for `steps` positions at most. Returns how many it took."""
        if not self._compiled and self._interpreted_seconds > _LOAD_AFTER:
            self._compiled = native.load()
        if self._compiled:
            return self._compiled.advance(m, min(steps, _COMPILED_STEPS))
        if not self._compiler and self._interpreted_seconds > _COMPILE_AFTER:
            self._compiler = native.start_compiler()
        started = time.perf_counter()
        taken = exact.advance(m, min(steps, _INTERPRETED_STEPS))
        self._interpreted_seconds += time.perf_counter() - started
        return taken


ENGINE = Engine()
