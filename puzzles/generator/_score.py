"""How far a candidate is from a good puzzle, measured as cheaply as possible."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf, log2

from puzzles.rules import DEFAULT_SHOT_RANGE, Puzzle, replay
from puzzles.solver import Budget, BudgetExceeded, Solution
from puzzles.solver import _quality as quality
from puzzles.solver._budget import Meter
from puzzles.solver._solve import Survey, par_within

# Counted in positions and not in seconds, so that a seed gives the same puzzle on any machine.
_EFFORT = Budget(seconds=inf, positions=600)


@dataclass(frozen=True)
class Aim:
    """The par to reach, how many defenders must matter, and an idea that the solution must use."""

    par: int
    defenders: int
    idea: str


def shortfall(puzzle: Puzzle, aim: Aim, ceiling: float = inf) -> tuple[float, int]:
    """0 if only pruning is left to do, or inf once above `ceiling`; and the points met."""
    total, met = 0.0, 0
    try:
        for penalty, is_point in _penalties(puzzle, aim):
            total += penalty
            met += is_point and not penalty
            if total > ceiling or total == inf:
                return inf, 0
    except BudgetExceeded:
        return inf, 0
    return total, met


def _penalties(puzzle: Puzzle, aim: Aim) -> Iterator[tuple[float, bool]]:
    """Cheapest first. Each comes with whether it stands for one of the five points."""
    survey = Survey(puzzle, Meter(_EFFORT), aim.par)
    if survey.par is None:
        yield inf, False
        return
    far = 2 * (aim.par - survey.par) + max(0, log2(len(survey.lines) / quality.MOST_LINES))
    yield far, True
    found = survey.analysis()
    assert found is not None
    lonely = max(0, quality.FEWEST_TOUCHES + (aim.par > 5) - found.fewest_touches)
    spare = max(0, len(puzzle.attackers) - 2 - len(found.solution.placement))
    yield lonely + spare + 2 * max(0, found.most_runs - quality.MOST_RUNS), True
    yield max(0, log2(found.share / quality.LARGEST_SHARE)) / 2, True
    yield _dullness(puzzle, found.solution, aim.idea), False
    still = par_within(quality.without_reactions(puzzle), Meter(_EFFORT), found.par - 1)
    yield 1.5 * max(0, quality.LEAST_TEMPTATION - found.par + (still or found.par)), True
    yield from ((penalty, False) for penalty in _idleness(puzzle, survey, aim.defenders))


def _dullness(puzzle: Puzzle, solution: Solution, idea: str) -> float:
    """Misses the idea, or plays the same pass over and over."""
    balls = [o.events[-1] for o in replay(puzzle, solution.placement, solution.actions).outcomes]
    ideas = {"pass", *(event.kind for event in balls)}
    if "header" in puzzle.attackers[-1].badges:
        ideas.add("header")
    if int(balls[-1].start[1]) > DEFAULT_SHOT_RANGE:
        ideas.add("long shot")
    return 1.5 * (idea not in ideas) + max(0, len(balls) - len(set(balls)) - 1)


def _idleness(puzzle: Puzzle, survey: Survey, wanted: int) -> Iterator[float]:
    """A penalty for each defender short of `wanted` that matters."""
    active, left = 0, len(puzzle.defenders)
    yield max(0, wanted - left) * 0.75
    for gone in puzzle.defenders:
        rest = tuple(defender for defender in puzzle.defenders if defender is not gone)
        left -= 1
        if not _plays_alike(replace(puzzle, defenders=rest), survey):
            active += 1
        elif active + left < wanted:
            yield 0.75
        if active == wanted:
            return


def _plays_alike(puzzle: Puzzle, survey: Survey) -> bool:
    other = Survey(puzzle, Meter(_EFFORT), survey.par or 0)
    return other.par == survey.par and len(other.lines) == len(survey.lines)


def pruned(puzzle: Puzzle, aim: Aim) -> Puzzle:
    """The puzzle without its idle defenders and reactions. Raises `BudgetExceeded`."""
    survey = Survey(puzzle, Meter(_EFFORT), aim.par)
    for _, smaller in quality.reductions(puzzle):
        if _plays_alike(smaller, survey):
            return pruned(smaller, aim)
    return puzzle
