"""The two kinds of contestant in a match: this engine with any weights, and another program."""

import queue
import shlex
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from games.engine import _root, _weights
from games.engine._board import MOVE_CODES, MOVE_NAMES
from games.engine._state import DEFAULT_SETTINGS, TABLE_BUCKETS, UNLIMITED, forget, new_state, vary

_PATIENCE_S = 120
# "variety" is the amount for `vary`. Unlike Master, a contestant has none unless it is given.
_SETTINGS = [*DEFAULT_SETTINGS, "variety"]


class PlayerError(Exception):
    """A contestant cannot be started, or has stopped playing properly."""


@dataclass(frozen=True)
class Limit:
    """What each move may take: `unit` is "nodes" or "movetime"."""

    unit: str
    amount: int


class Player(Protocol):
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
    name, *changes = description.split(",")
    settings = {}
    for setting, _, value in (change.partition("=") for change in changes):
        if setting not in _SETTINGS or not value.removeprefix("-").isdecimal():
            raise PlayerError(f"A setting is NAME=INTEGER, with NAME from {_SETTINGS}.")
        settings[setting] = int(value)
    return _Variant(read_weights(name), settings, limit)


class _Variant:
    """Keeps its table from move to move under either limit, as Master does against the clock."""

    def __init__(self, weights: _weights.Weights, settings: dict[str, int], limit: Limit) -> None:
        self._state, self._variety = new_state(weights), abs(settings.pop("variety", 0))
        for name, value in settings.items():
            self._state[name] = value
        self._nodes = limit.amount if limit.unit == "nodes" else UNLIMITED
        self._nanoseconds = limit.amount * 10**6 if limit.unit == "movetime" else UNLIMITED

    def new_game(self) -> None:
        forget(self._state, min(4 << self._nodes.bit_length(), TABLE_BUCKETS))

    def choose(self, moves: Sequence[str]) -> str:
        state = self._state
        state["line"][: len(moves)] = line = [MOVE_CODES[move] for move in moves]
        if self._variety:
            vary(state, np.random.default_rng(line), self._variety)
        state["game_length"], state["stopped"] = len(moves), 0
        _root.think(state, self._nodes, self._nanoseconds)
        return MOVE_NAMES[int(state["best_move"])]

    def close(self) -> None:
        """There is nothing to release but memory."""


class _Program:
    """Anything that speaks the protocol of `manage.py engine`, such as another checkout."""

    def __init__(self, command: str, limit: Limit) -> None:
        self._command, self._limit = command, limit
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
        return self._ask(f"position startpos moves {' '.join(moves)}\n{go}", "bestmove")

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
