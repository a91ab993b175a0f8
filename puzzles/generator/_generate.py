"""Plants a line, then changes the defence until every shortcut that the solver finds fails.

A change is tried by replaying known lines, which costs far less than solving again.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

from puzzles.generator import _squad as squad
from puzzles.generator._mutate import change_defence, weaken_attack
from puzzles.generator._plant import IDEAS, plant
from puzzles.rules import Puzzle, Status, replay
from puzzles.solver import Budget, BudgetExceeded, Solution, assess
from puzzles.solver import _quality as quality
from puzzles.solver._budget import Meter
from puzzles.solver._solve import Survey, par_within

# Counted in positions and not in seconds, so that a seed gives the same puzzle on any machine.
_EFFORT = Budget(seconds=inf, positions=2_000)
_FINAL_EFFORT = Budget(seconds=inf, positions=20_000)
_MOST_ROUNDS = 30
_DEFENCE_TRIES = 150
_ATTACK_TRIES = 30


def generate(
    seed: int,
    *,
    par: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    seconds: float | None = None,
) -> Puzzle:
    """A puzzle that meets all five points, and depends on `seed` and `par` alone.

    `progress` is told the candidates tried and the most points that one has met. Raises
    `BudgetExceeded` once `seconds` have passed.
    """
    if par is not None and par not in quality.GOOD_PARS:
        raise ValueError(f"A good puzzle has par 5 to 9, not {par}.")
    deadline = inf if seconds is None else time.monotonic() + seconds
    rng = Random(str(seed))  # An integer seed would lose its sign.
    par, idea = par or rng.choice(quality.GOOD_PARS), rng.choice(IDEAS)
    tried = best = 0
    while time.monotonic() <= deadline:
        puzzle, met = None, 0
        with suppress(BudgetExceeded):
            puzzle = _close_shortcuts(rng, *_planted(rng, par, idea))
            puzzle = puzzle and _pruned(puzzle, par)
            met = _points_met(puzzle) if puzzle else 0
        tried, best = tried + 1, max(best, met)
        if progress:
            progress(tried, best)
        if puzzle and met == 5:
            return replace(puzzle, slug=f"generated-{seed}", title=f"Generated {seed}")
    raise BudgetExceeded("time")


def _scores(puzzle: Puzzle, line: Solution) -> bool:
    result = replay(puzzle, line.placement, line.actions)
    return result.status is Status.GOAL and not result.rejected


def _planted(rng: Random, par: int, idea: str) -> tuple[Puzzle, Solution]:
    """A standing defence that allows the line, and a tempting one at least two moves shorter."""
    tempting = par - quality.LEAST_TEMPTATION
    while True:
        found = plant(rng, par, idea)
        if not found or not squad.is_plausible(found[0]) or not _scores(*found):
            continue
        if par_within(found[0], Meter(_EFFORT), tempting):
            return found


def _close_shortcuts(rng: Random, puzzle: Puzzle, line: Solution) -> Puzzle | None:
    closed: list[Solution] = []
    for _ in range(_MOST_ROUNDS):
        survey = Survey(puzzle, Meter(_EFFORT), line.moves)
        if survey.par == line.moves and len(survey.lines) <= quality.MOST_LINES:
            return puzzle
        samples = (survey.any_solution(rng) for _ in range(20))
        shortcut = next((other for other in samples if _shape(other) != _shape(line)), None)
        if shortcut is None:
            return None
        closed.append(shortcut)
        changed = _closing(rng, puzzle, line, closed)
        if changed is None:
            return None
        puzzle = changed
    return None


def _shape(line: Solution) -> list[list[str]]:
    words = (action.split() for action in line.actions)
    return [action[:1] if action[0] in ("step", "shoot") else action[:2] for action in words]


def _closing(rng: Random, puzzle: Puzzle, line: Solution, closed: list[Solution]) -> Puzzle | None:
    """A change that keeps the line, and stops every shortcut: the first by a reaction alone."""
    for change in [change_defence] * _DEFENCE_TRIES + [weaken_attack] * _ATTACK_TRIES:
        changed = change(rng, puzzle)
        if (
            not _scores(changed, closed[-1])
            and _scores(changed, line)
            and squad.is_plausible(changed)
            and _scores(quality.without_reactions(changed), closed[0])
            and not any(_scores(changed, shortcut) for shortcut in closed[:-1])
        ):
            return changed
    return None


def _pruned(puzzle: Puzzle, par: int) -> Puzzle | None:
    """The puzzle without idle defenders and reactions, unless too thin a defence is left."""
    lines = len(Survey(puzzle, Meter(_EFFORT), par).lines)
    index = 0
    while index < len(options := [smaller for _, smaller in quality.reductions(puzzle)]):
        survey = Survey(options[index], Meter(_EFFORT), par)
        if survey.par == par and len(survey.lines) == lines:
            puzzle = options[index]
            if len(puzzle.defenders) < squad.FEWEST_DEFENDERS:
                return None
        else:
            index += 1
    named = zip(puzzle.defenders, squad.DEFENDERS, strict=False)
    puzzle = replace(puzzle, defenders=tuple(replace(card, name=name) for card, name in named))
    return puzzle if squad.is_plausible(puzzle) else None


def _points_met(puzzle: Puzzle) -> int:
    found = assess(puzzle, _FINAL_EFFORT)
    return sum(point.met for point in found.points) if found else 0
