"""The search for one puzzle: candidates are drawn until one is good and needs its idea."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

from puzzles.generator._candidate import candidate
from puzzles.generator._recipe import FLOURISHES, Recipe, themed
from puzzles.generator._texts import hint_for
from puzzles.rules import Puzzle
from puzzles.solver import IDEAS, Budget, BudgetExceeded, assess, needed_ideas
from puzzles.solver._budget import Meter
from puzzles.solver._quality import EASY_PAR, GOOD_PARS, points_met
from puzzles.solver._solve import par_within

# Counted in positions and not in seconds, so that a seed gives the same puzzle on any machine.
_FINAL_EFFORT = Budget(seconds=inf, positions=20_000)
# Some recipes are next to impossible, so none is kept for longer than this many candidates.
_PATIENCE = 40


def generate(
    seed: int,
    *,
    par: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    seconds: float | None = None,
    theme: str | None = None,
) -> Puzzle:
    """A puzzle that meets all five points, and depends on `seed`, `par` and `theme` alone.

    With a `theme`, one of `puzzles.solver.IDEAS`, the puzzle needs that idea and has a hint about
    it, and may be an easy one of par 4. `progress` is told the candidates tried and the most points
    that one has met. Raises `BudgetExceeded` once `seconds` have passed.
    """
    if theme not in (None, *IDEAS):
        raise ValueError(f"A theme is one of {', '.join(IDEAS)}, not {theme}.")
    if par is not None and par not in GOOD_PARS and not (theme and par == EASY_PAR):
        raise ValueError(f"A good puzzle has par 5 to 9, not {par}. Par 4 needs a theme.")
    deadline = inf if seconds is None else time.monotonic() + seconds
    rng = Random(f"{seed}{theme or ''}")  # An integer seed would lose its sign.
    recipe = Recipe(par or rng.choice(GOOD_PARS), rng.choice(FLOURISHES))
    tried = best = 0
    while time.monotonic() <= deadline:
        if theme and tried % _PATIENCE == 0:
            recipe = themed(rng, recipe.par, theme)
        found, met = None, 0
        with suppress(BudgetExceeded):
            puzzle = candidate(rng, recipe)
            met = points_met(assess(puzzle, _FINAL_EFFORT)) if puzzle else 0
            if puzzle and met == 5 and (not theme or _needs(puzzle, theme, recipe.par)):
                found = replace(puzzle, slug=f"generated-{seed}", title=f"Generated {seed}")
        tried, best = tried + 1, max(best, met)
        if progress:
            progress(tried, best)
        if found:
            return replace(found, hint=hint_for(rng, found, theme)) if theme else found
    raise BudgetExceeded("time")


def _needs(puzzle: Puzzle, idea: str, par: int) -> bool:
    """A trap must also be worth spending: with no reaction ever Used, par is out of reach."""
    if idea == "trap":
        tireless = tuple(
            replace(card, reactions=tuple(replace(it, once=False) for it in card.reactions))
            for card in puzzle.defenders
        )
        if par_within(replace(puzzle, defenders=tireless), Meter(_FINAL_EFFORT), par):
            return False
    return idea in needed_ideas(puzzle, _FINAL_EFFORT)
