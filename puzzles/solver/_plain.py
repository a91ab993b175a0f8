"""Breadth-first search from every placement, through the rules themselves.

It shares nothing with the solver, which is checked and timed against it.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from puzzles.rules import Puzzle, State, Status, outcomes, place, start_squares
from puzzles.solver._budget import DEFAULT_BUDGET, Budget, Meter


def all_placements(puzzle: Puzzle) -> Iterator[State]:
    first = place(puzzle, {}, partial=True)
    choices = [(*start_squares(puzzle, i), None) for i in range(1, len(puzzle.attackers))]
    finishers = [i for i, card in enumerate(puzzle.attackers) if "finisher" in card.badges]
    for squares in product([first.ball], *choices):
        fielded = [square for square in squares if square]
        if len(set(fielded)) == len(fielded) and any(squares[i] for i in finishers):
            yield State(squares, first.defenders)


def plain_search(
    puzzle: Puzzle, starts: Iterable[State] | None = None, budget: Budget = DEFAULT_BUDGET
) -> tuple[int | None, int]:
    """The fewest moves to a goal, or None, and the number of states expanded."""
    meter = Meter(budget)
    seen = set()
    layer = all_placements(puzzle) if starts is None else starts
    moves = 0
    while layer:
        moves += 1
        following = []
        for state in layer:
            meter.tick()
            for outcome in outcomes(puzzle, state):
                new = outcome.state
                if new.status is Status.GOAL:
                    return moves, meter.positions
                key = (new.attackers, new.defenders, new.used, new.holder, new.high, new.stepped)
                if new.status is Status.PLAYING and key not in seen:
                    seen.add(key)
                    following.append(new)
        layer = following
    return None, meter.positions
