"""The two kinds of contestant in a match: this engine with any weights, and another program."""

import queue
import shlex
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import psutil

from games.engine import _root, _weights
from games.engine._board import MOVE_NAMES
from games.engine._score import PROVEN
from games.engine._state import (
    DEFAULT_SETTINGS,
    TABLE_BUCKETS,
    UNLIMITED,
    forget,
    new_state,
    set_game,
    vary,
)
from games.rules import Position

_PATIENCE_S = 120
# "variety" is the amount for `vary`. Unlike Master, a contestant has none unless it is given.
# "paced" lets a search stop early, as it does by default against the clock alone.
# "limit" gives the contestant a limit of its own, in the match's unit.
# "sporting" has it play a lost game as Master does against a person.
_SETTINGS = [*DEFAULT_SETTINGS, "variety", "paced", "limit", "sporting"]


class PlayerError(Exception):
    """A contestant cannot be started, or has stopped playing properly."""


@dataclass(frozen=True)
class Limit:
    """What each move may take: `unit` is "nodes" or "movetime"."""

    unit: str
    amount: int


class Player(Protocol):
    @property
    def spent(self) -> float:
        """So far: nodes under a node limit, and otherwise milliseconds of CPU time."""

    @property
    def has_proved_win(self) -> bool:
        """Whether its last search proved a win, as far as the referee can know."""

    def new_game(self) -> None: ...
    def choose(self, moves: Sequence[str]) -> str: ...
    def close(self) -> None: ...


def read_weights(name: str) -> _weights.Weights:
    """`name` is "shipped", "untrained" or a path."""
    if name == "untrained":
        return _weights.untrained()
    return _weights.read(_weights.SHIPPED if name == "shipped" else Path(name))


def make_player(description: str, limit: Limit) -> Player:
    """From `run:COMMAND`, or from `WEIGHTS[,setting=value...]`."""
    if description.startswith("run:"):
        return _Program(description.removeprefix("run:"), limit)
    return make_variant(description, limit)


def make_variant(description: str, limit: Limit) -> "Variant":
    name, *changes = description.split(",")
    settings = {}
    for setting, _, value in (change.partition("=") for change in changes):
        if setting not in _SETTINGS or not value.removeprefix("-").isdecimal():
            raise PlayerError(f"A setting is NAME=INTEGER, with NAME from {_SETTINGS}.")
        settings[setting] = int(value)
    return Variant(read_weights(name), settings, limit)


class Variant:
    """Keeps its table from move to move under either limit, as Master does against the clock."""

    def __init__(self, weights: _weights.Weights, settings: dict[str, int], limit: Limit) -> None:
        self._state, self._timed = new_state(weights), limit.unit == "movetime"
        self.spent, self.has_proved_win = 0.0, False
        self._own = {"variety": 0, "limit": limit.amount}
        self.adjust({"paced": self._timed, **settings})

    def adjust(self, settings: Mapping[str, int]) -> None:
        for name, value in settings.items():
            (self._own if name in self._own else self._state)[name] = value

    def new_game(self) -> None:
        forget(self._state, min(4 << self._limits[0].bit_length(), TABLE_BUCKETS))

    def choose(
        self, moves: Sequence[str], start: Position | None = None, seed: int | None = None
    ) -> str:
        """The variety comes from `seed`, or else from the moves."""
        state, started = self._state, time.thread_time()
        set_game(state, start or Position(), moves)
        if variety := abs(self._own["variety"]):
            source = state["line"][: len(moves)] if seed is None else seed
            vary(state, np.random.default_rng(source), variety)
        _root.think(state, *self._limits)
        self.spent += 1000 * (time.thread_time() - started) if self._timed else int(state["nodes"])
        self.has_proved_win = state["best_score"] >= PROVEN
        return MOVE_NAMES[int(state["best_move"])]

    @property
    def _limits(self) -> tuple[int, int]:
        amount = max(self._own["limit"], 1)
        return (UNLIMITED, amount * 10**6) if self._timed else (amount, UNLIMITED)

    def close(self) -> None:
        """There is nothing to release but memory."""


class _Program:
    """Anything that speaks the protocol of `manage.py engine`, such as another checkout."""

    has_proved_win = False

    def __init__(self, command: str, limit: Limit) -> None:
        self._command, self._limit, self.spent = command, limit, 0.0
        self._lines: queue.Queue[str | None] = queue.Queue()
        try:
            self._process = subprocess.Popen(
                shlex.split(command) or [""], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise PlayerError(f"Cannot start {command!r}: {error.strerror}.") from error
        threading.Thread(target=self._listen, daemon=True).start()

    def new_game(self) -> None:
        self._ask("ucinewgame\nisready", "readyok")

    def choose(self, moves: Sequence[str]) -> str:
        go = f"go {self._limit.unit} {self._limit.amount}"
        before = self._cpu_ms()
        move = self._ask(f"position startpos moves {' '.join(moves)}\n{go}", "bestmove")
        timed = self._limit.unit == "movetime"
        self.spent += max(self._cpu_ms() - before, 0) if timed else self._limit.amount
        return move

    def _cpu_ms(self) -> float:
        """It is counted in ticks, whose errors cancel out over a match."""
        with suppress(psutil.Error):
            return 1000 * float(sum(psutil.Process(self._process.pid).cpu_times()[:2]))
        return 0

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)

    def _ask(self, request: str, answer: str) -> str:
        assert self._process.stdin
        patience = _PATIENCE_S + self._limit.amount / 1000
        with suppress(OSError, queue.Empty):
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
            while (line := self._lines.get(timeout=patience)) is not None:
                if line.startswith("info string error"):
                    raise PlayerError(f"{self._command!r} answered {line!r}.")
                if line.startswith(answer):
                    return line.removeprefix(answer).strip().partition(" ")[0]
        raise PlayerError(f"{self._command!r} gave no {answer}.")
