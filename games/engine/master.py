"""Master, as the rest of the project uses it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from games.engine import _root, _weights, cache
from games.engine._board import MOVE_NAMES
from games.engine._score import PROVEN, WIN
from games.engine._state import (
    MAX_DEPTH,
    TABLE_BUCKETS,
    UNLIMITED,
    VARIETY,
    exclude,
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


class _Budget:
    """The limits of one call, from the moment when it began."""

    def __init__(self, movetime_ms: int | None, nodes: int | None) -> None:
        self._started, self.used = time.perf_counter(), 0
        if any(limit is not None and limit < 1 for limit in (movetime_ms, nodes)):
            raise ValueError("A search limit must be at least 1.")
        self._nodes = nodes or UNLIMITED
        self._ms = movetime_ms or (UNLIMITED if nodes else DEFAULT_MOVETIME_MS)

    @property
    def elapsed_ms(self) -> float:
        return 1000 * (time.perf_counter() - self._started)

    def share(self, parts: int) -> tuple[int, int]:
        """One part of the nodes and of the nanoseconds that are left."""
        left = self._nodes - self.used, (self._ms - self.elapsed_ms) * 10**6
        # Another type of number would be compiled for, and added to the cache.
        nodes, nanoseconds = (int(min(max(amount // parts, 1), UNLIMITED)) for amount in left)
        return nodes, nanoseconds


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
        on earlier searches, takes only the time that it needs, and varies its course, so any of
        several close moves may come out best, and when far behind it gambles on the opponent's
        leaving walls unused. In a lost game it sets traps, or runs for home.
        Raises `PositionError` for an impossible start, `MoveError` for a bad move, and
        `ValueError` for a finished game or a bad limit.
        """
        budget = _Budget(movetime_ms, nodes)
        self._prepare(moves, start, nodes, playing=True)
        return self._think(budget, 1)

    def appraise(
        self, moves: Sequence[str], *, nodes: int, start: Position | None = None
    ) -> SearchResult:
        """The first of `best_lines`, for a search that looks for no other."""
        return self.best_lines(moves, 1, start=start, nodes=nodes)[0]

    def best_lines(
        self,
        moves: Sequence[str],
        count: int,
        *,
        start: Position | None = None,
        movetime_ms: int | None = None,
        nodes: int | None = None,
    ) -> list[SearchResult]:
        """The best `count` moves, or all if there are fewer, with the best first (MultiPV).

        The moves share the limits of `search`, and each result counts the work of them all.
        This judges the position alone, against best play, however the game came to it. In play,
        a return to an earlier position scores as a small loss, which can hide a big one.
        """
        if count < 1:
            raise ValueError("The number of lines must be at least 1.")
        budget = _Budget(movetime_ms, nodes)
        self._prepare(moves, start, nodes, playing=False)
        lines: list[SearchResult] = []
        for left in range(min(count, _root.legal_moves(self._state)), 0, -1):
            exclude(self._state, [line.move for line in lines])
            lines.append(self._think(budget, left))
        lines.sort(key=lambda line: -line.score)
        return [replace(line, nodes=budget.used, elapsed_ms=budget.elapsed_ms) for line in lines]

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

    def _prepare(
        self, moves: Sequence[str], start: Position | None, nodes: int | None, *, playing: bool
    ) -> None:
        if self._set_game(moves, start).is_over:
            raise ValueError("The game is already over.")
        state = self._state
        if nodes is not None:
            # A short search should not pay for clearing the whole table.
            forget(state, min(1 << nodes.bit_length(), TABLE_BUCKETS))
        elif state["table_mask"] != TABLE_BUCKETS - 1:
            self.new_game()
        state["sporting"], state["paced"] = playing, playing and nodes is None
        state["first_recalled"] = 0 if playing else len(moves)
        vary(state, self._random, VARIETY if state["paced"] else 0)
        exclude(state, [])

    def _think(self, budget: _Budget, searches_left: int) -> SearchResult:
        state = self._state
        _root.think(state, *budget.share(searches_left))
        budget.used += int(state["nodes"])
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
            elapsed_ms=budget.elapsed_ms,
            pv=tuple(MOVE_NAMES[move] for move in line),
            proven_plies=(plies if score > 0 else -plies) if proven else None,
        )
