"""The questions that the solver answers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random

from puzzles.rules import Puzzle, State, Status, place, placement_of
from puzzles.solver import _lines as lines
from puzzles.solver._board import Board
from puzzles.solver._budget import DEFAULT_BUDGET, Budget, Meter
from puzzles.solver._kernel.layout import NEVER
from puzzles.solver._search import find_goals


@dataclass(frozen=True)
class Solution:
    placement: dict[str, str]
    actions: tuple[str, ...]

    @property
    def moves(self) -> int:
        return len(self.actions)


@dataclass(frozen=True)
class Analysis:
    """All that is known of the shortest solutions. Touches and runs are of the worst line."""

    solution: Solution
    line_count: int
    placements: int
    par_placements: int
    fewest_touches: int
    most_runs: int

    @property
    def par(self) -> int:
        return self.solution.moves

    @property
    def share(self) -> float:
        return self.par_placements / self.placements


def solve(puzzle: Puzzle, budget: Budget = DEFAULT_BUDGET) -> Solution | None:
    """A shortest solution over all placements, or None once it is proven that there is none."""
    return complete_placement(puzzle, {}, budget)


def complete_placement(
    puzzle: Puzzle, placement: Mapping[str, str], budget: Budget = DEFAULT_BUDGET
) -> Solution | None:
    """A shortest solution that keeps the given attackers where they are. Raises `BadPlacement`."""
    state = place(puzzle, placement, partial=True)
    found = _shortest(Board(puzzle, state, placing=True), Meter(budget))
    return found and Solution(placement_of(puzzle, state) | found.placement, found.actions)


def best_continuation(
    puzzle: Puzzle, state: State, budget: Budget = DEFAULT_BUDGET
) -> tuple[str, ...] | None:
    """The fewest actions that score from `state`, or None if none do. The bench stays out."""
    if state.status is not Status.PLAYING:
        return () if state.status is Status.GOAL else None
    found = _shortest(Board(puzzle, state, placing=False), Meter(budget))
    return found.actions if found else None


def analyse(puzzle: Puzzle, budget: Budget = DEFAULT_BUDGET) -> Analysis | None:
    """Par with its lines and placements counted, or None if no goal is possible."""
    return Survey(puzzle, Meter(budget)).analysis()


def par_within(puzzle: Puzzle, meter: Meter, limit: int = NEVER) -> int | None:
    found = _shortest(Board(puzzle, place(puzzle, {}, partial=True), placing=True), meter, limit)
    return found.moves if found else None


def _shortest(board: Board, meter: Meter, limit: int = NEVER) -> Solution | None:
    goals = find_goals(board, meter, limit, every_line=False)
    return Solution(*lines.one_solution(board, goals[0])) if goals else None


class Survey:
    """Every shortest solution of at most `limit` moves."""

    def __init__(self, puzzle: Puzzle, meter: Meter, limit: int = NEVER) -> None:
        self._board = Board(puzzle, place(puzzle, {}, partial=True), placing=True)
        self._meter = meter
        self._goals = find_goals(self._board, meter, limit, every_line=True)
        self.par = self._goals[0].moves if self._goals else None

    @cached_property
    def lines(self) -> set[lines.Line]:
        return lines.all_lines(self._goals, self._meter)

    def attempts(self) -> Iterator[Solution]:
        """Every attempt that scores at par, over all placements."""
        found = lines.all_attempts(self._board, self._goals, self._meter)
        return (Solution(*attempt) for attempt in found)

    def any_solution(self, rng: Random) -> Solution:
        return Solution(*lines.one_solution(self._board, rng.choice(self._goals), rng.choice))

    def analysis(self) -> Analysis | None:
        if not self._goals:
            return None
        touching = ({0} | {player for kind, player in line if kind != "run"} for line in self.lines)
        return Analysis(
            Solution(*lines.one_solution(self._board, self._goals[0])),
            line_count=len(self.lines),
            placements=lines.count_placements(self._board, self._meter),
            par_placements=lines.count_scoring_placements(self._board, self._goals, self._meter),
            fewest_touches=min(map(len, touching)),
            most_runs=max(sum(kind == "run" for kind, _ in line) for line in self.lines),
        )
