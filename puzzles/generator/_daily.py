"""Puzzles for the daily: each suits its day of the week, and has a title."""

import re
import time
from dataclasses import replace
from math import inf
from random import Random

from puzzles.catalogue import _week as week
from puzzles.catalogue._files import Row, solved_row
from puzzles.generator._generate import generate
from puzzles.generator._texts import title_for
from puzzles.solver import IDEAS

# The pars that are tried for each day. The rating then decides.
_PARS = ((4,), (5,), (5, 6), (6,), (6, 7), (7, 8), (8, 9))
_SHORT_PAR = 5
_RETURN_THEMES = ("return", "trap", "run", "bench")


def daily(number: int, seed: int, seconds: float = inf) -> Row:
    """A row for the catalogue. Raises `BudgetExceeded` once `seconds` have passed.

    `number` counts days from a Monday, and decides the weekday and the title. With one seed, each
    of the nine ideas comes to each of the seven days in turn. Another seed tries another idea.
    """
    rng, deadline = Random(f"{number} {seed}"), time.monotonic() + seconds
    weekday, theme = number % week.DAYS, IDEAS[(number * 4 + seed) % len(IDEAS)]
    title = title_for(number)
    slug = re.sub(r"\W+", "-", title.lower())
    while True:
        par, left = rng.choice(_PARS[weekday]), deadline - time.monotonic()
        puzzle = generate(rng.randrange(10**9), par=par, theme=theme, seconds=left)
        row = solved_row(replace(puzzle, slug=slug, title=title))
        # So short a line has few shapes, and a one-two would be half of them.
        is_usual = par <= _SHORT_PAR and "return" in row["ideas"] and theme not in _RETURN_THEMES
        if week.weekday_of(row["rating"]) == weekday and not is_usual:
            return row
