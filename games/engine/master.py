"""Master, as the rest of the project uses it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from games.engine import _root, _weights, cache
from games.engine._board import MOVE_NAMES
from games.engine._score import PROVEN, WIN
from games.engine._state import (
    MAX_DEPTH,
    TABLE_BUCKETS,
    UNLIMITED,
    forget,
    new_state,
    set_game,
    vary,
)
from games.rules import Position, parse_move

DEFAULT_MOVETIME_MS = 1000


@dataclass(frozen=True)
class SearchResult:
    """`score` is for the side to move: 200 means odds of e to 1 on a win.

    `proven_plies` is n if that side is proven to win within n plies, -n if it is proven to lose
    within n, and otherwise None. `pv` is the expected line, and starts with `move`.
    """

    move: str
    score: int
    depth: int
    nodes: int
    elapsed_ms: float
    pv: tuple[str, ...]
    proven_plies: int | None


class Master:
    """A searcher with a table of its own, which may serve any number of games in any order.

    An instance runs one search at a time. Instances in different threads run in parallel.
    Creating the first one loads the compiled engine, or compiles it if it is missing or damaged.
    """

    def __init__(self) -> None:
        self._state = new_state(_weights.read(_weights.SHIPPED))
        self._random = np.random.default_rng()
        # Once the engine is in memory, what becomes of its files does not matter to this process.
        if not cast(Any, _root.think).signatures:
            cache._fill(self._call_entry_points)
        self._call_entry_points()
        self.new_game()

    def _call_entry_points(self) -> None:
        self.legal_moves([])
        self.perft([], 1)
        self.search([], nodes=1)

    def search(
        self,
        moves: Sequence[str],
        *,
        start: Position | None = None,
        movetime_ms: int | None = None,
        nodes: int | None = None,
    ) -> SearchResult:
        """Choose a move in the game so far, within both limits; with neither, in a second.

        The moves are played from `start`, or else from the usual start.
        With `nodes` the search starts afresh and always gives the same result. Without, it builds
        on earlier searches and varies its course, so any of several close moves may come out best.
        Raises `PositionError` for an impossible start, `MoveError` for a bad move, and
        `ValueError` for a finished game or a bad limit.
        """
        started = time.perf_counter()
        if any(limit is not None and limit < 1 for limit in (movetime_ms, nodes)):
            raise ValueError("A search limit must be at least 1.")
        if self._set_game(moves, start).is_over:
            raise ValueError("The game is already over.")
        if nodes is None:
            movetime_ms = movetime_ms or DEFAULT_MOVETIME_MS
        self._prepare(nodes)
        spent_ns = int(1e9 * (time.perf_counter() - started))
        time_ns = min(movetime_ms * 10**6 - spent_ns, UNLIMITED) if movetime_ms else UNLIMITED
        # Another type of number would be compiled for, and added to the cache.
        _root.think(self._state, int(min(nodes or UNLIMITED, UNLIMITED)), int(time_ns))
        return self._result(1000 * (time.perf_counter() - started))

    def appraise(
        self, moves: Sequence[str], *, nodes: int, start: Position | None = None
    ) -> SearchResult:
        """As `search`, but of the position alone, however the game came to it.

        In play, a return to an earlier position scores as a small loss, which can hide a big one.
        """
        self._state["first_recalled"] = len(moves)
        try:
            return self.search(moves, start=start, nodes=nodes)
        finally:
            self._state["first_recalled"] = 0

    def _search_to_depth(self, moves: Sequence[str], depth: int) -> SearchResult:
        """For the benchmark: the number of nodes that this takes changes with any real change."""
        self._state["depth_limit"] = depth
        try:
            return self.search(moves, nodes=UNLIMITED)
        finally:
            self._state["depth_limit"] = MAX_DEPTH

    def stop(self) -> None:
        """From another thread: make the search in progress return its best move so far."""
        self._state["stopped"] = 1

    def new_game(self) -> None:
        """Forget earlier searches."""
        forget(self._state)

    def legal_moves(self, moves: Sequence[str], *, start: Position | None = None) -> list[str]:
        """The legal moves after these, sorted, from the search's own generator."""
        self._set_game(moves, start)
        count = _root.legal_moves(self._state)
        return sorted(MOVE_NAMES[move] for move in self._state["tried"][0, :count])

    def perft(self, moves: Sequence[str], depth: int, *, start: Position | None = None) -> int:
        """The number of lines of `depth` plies that follow. `stop` cuts the count short."""
        if not 0 <= depth <= MAX_DEPTH:
            raise ValueError(f"The depth must be from 0 to {MAX_DEPTH}.")
        self._set_game(moves, start)
        return _root.perft(self._state, int(depth))

    def _set_game(self, moves: Sequence[str], start: Position | None) -> Position:
        start = start or Position()
        start.check()
        position = Position.after(moves, start)
        set_game(self._state, start, [parse_move(move) for move in moves])
        return position

    def _prepare(self, nodes: int | None) -> None:
        if nodes is None:
            if self._state["table_mask"] != TABLE_BUCKETS - 1:
                self.new_game()
            vary(self._state, self._random)
        else:
            # A short search should not pay for clearing the whole table.
            forget(self._state, min(1 << nodes.bit_length(), TABLE_BUCKETS))
            self._state["logit_noise"] = 0

    def _result(self, elapsed_ms: float) -> SearchResult:
        state = self._state
        score = int(state["best_score"])
        plies = WIN - abs(score)
        # The search does not know that a game ends at MAX_PLIES.
        proven = abs(score) >= PROVEN and plies <= state["plies_left"]
        line = state["pv"][: min(state["pv_length"], state["plies_left"])]
        return SearchResult(
            move=MOVE_NAMES[state["best_move"]],
            score=score if proven or abs(score) < PROVEN else 0,
            depth=int(state["depth"]),
            nodes=int(state["nodes"]),
            elapsed_ms=elapsed_ms,
            pv=tuple(MOVE_NAMES[move] for move in line),
            proven_plies=(plies if score > 0 else -plies) if proven else None,
        )
