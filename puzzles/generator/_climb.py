"""Hill-climbing from a random line-up to a puzzle that meets all five points."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from random import Random

from puzzles.generator import _squad as squad
from puzzles.generator._mutate import mutate
from puzzles.generator._score import Aim, pruned, shortfall
from puzzles.rules import Puzzle
from puzzles.solver import Budget, BudgetExceeded, assess
from puzzles.solver._quality import GOOD_PARS

_STRIKER_BADGES = {
    "pass": frozenset[str](),
    "run": frozenset[str](),
    "step": frozenset[str](),
    "long shot": frozenset[str](),
    "high": frozenset({"high_receive"}),
    "header": frozenset({"header", "high_receive"}),
}
# Candidates without an improvement after which a climb starts again.
_PATIENCE = 900
_FINAL_CHECK = Budget(seconds=inf, positions=20_000)


def generate(
    seed: int,
    *,
    par: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    seconds: float | None = None,
) -> Puzzle:
    """A good puzzle that depends on `seed` and `par` alone.

    `progress` is told the candidates tried and the points met so far, of five. Raises
    `BudgetExceeded` once `seconds` have passed.
    """
    if par is not None and par not in GOOD_PARS:
        raise ValueError(f"A good puzzle has par {GOOD_PARS[0]} to {GOOD_PARS[-1]}, not {par}.")
    deadline = inf if seconds is None else time.monotonic() + seconds
    rng = Random(str(seed))  # An integer seed would lose its sign.
    aim = Aim(par or rng.choice(GOOD_PARS), rng.choice((3, 4)), rng.choice(list(_STRIKER_BADGES)))
    tried = 0
    while True:
        for met, finished in _climb(rng, aim):
            tried += 1
            if progress:
                progress(tried, met)
            if finished:
                return replace(finished, slug=f"generated-{seed}", title=f"Generated {seed}")
            if time.monotonic() > deadline:
                raise BudgetExceeded("time")


def _climb(rng: Random, aim: Aim) -> Iterator[tuple[int, Puzzle | None]]:
    """For each candidate: the points met so far, and the puzzle once it is finished."""
    attackers = rng.choice((4, 4, 5) if aim.par < 7 else (4, 5, 5, 6))
    puzzle = squad.draft(rng, attackers, _STRIKER_BADGES[aim.idea])
    best, met = shortfall(puzzle, aim) if squad.is_plausible(puzzle) else (inf, 0)
    yield met, None
    stalled = 0
    while best < inf and stalled < _PATIENCE:
        candidate = mutate(rng, puzzle)
        score, points = shortfall(candidate, aim, best)
        stalled = 0 if score < best else stalled + 1
        if score <= best:
            puzzle, best, met = candidate, score, points
        finished = _finish(puzzle, aim) if score == 0 else None
        yield (5 if finished else met), finished


def _finish(puzzle: Puzzle, aim: Aim) -> Puzzle | None:
    try:
        puzzle = _tidied(pruned(puzzle, aim))
        quality = assess(puzzle, _FINAL_CHECK)
    except BudgetExceeded:
        return None
    sound = squad.is_plausible(puzzle) and shortfall(puzzle, aim)[0] == 0
    return puzzle if sound and quality and quality.good else None


def _tidied(puzzle: Puzzle) -> Puzzle:
    """Name the defenders in order, and drop High badges that have no partner."""
    attackers = []
    for card in puzzle.attackers:
        others = {badge for mate in puzzle.attackers if mate is not card for badge in mate.badges}
        partners = {"high_pass": "high_receive", "high_receive": "high_pass"}
        unmatched = {badge for badge, partner in partners.items() if partner not in others}
        attackers.append(replace(card, badges=card.badges - unmatched))
    named = zip(puzzle.defenders, squad.DEFENDERS, strict=False)
    defenders = tuple(replace(defender, name=name) for defender, name in named)
    return replace(puzzle, attackers=tuple(attackers), defenders=defenders)
