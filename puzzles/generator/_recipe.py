"""What one search aims at. The defaults give the plain puzzle that no theme asks for."""

from dataclasses import dataclass
from random import Random

from puzzles.rules import COLUMNS, Area
from puzzles.solver._quality import EASY_PAR

FLOURISHES = ("pass", "run", "step", "high", "header", "long shot")
_OWN_FLOURISH = {"step": "step", "run": "run", "header": "header", "long-shot": "long shot"}
_CORNERS = [Area((lane,), ("defense",)) for lane in ("left", "right")]


@dataclass(frozen=True)
class Recipe:
    par: int
    flourish: str
    theme: str | None = None
    # The last defender's row, and the column that the shot comes from.
    last_row: int | None = None
    shot_column: str | None = None
    has_spare: bool = False
    has_second_finisher: bool = False
    # An area that the line uses all of, which leaves no square for a spare who starts there.
    crowded: Area | None = None

    @property
    def front_row(self) -> int:
        """The lowest row that a defender or a receiver is drawn on."""
        return self.last_row or 2

    @property
    def fewest_defenders(self) -> int:
        return 2 if self.par == EASY_PAR else 3


def themed(rng: Random, par: int, theme: str) -> Recipe:
    """A recipe for the idea. All else is drawn, so that a theme's puzzles do not look alike."""
    # Behind a high line, every onside square is a long way out.
    last_row = rng.choice((3, 3, 4) if theme == "long-shot" else (1, 1, 1, 2, 2, 2, 2, 2, 3, 3))
    usual = ("pass", "pass", "pass", "high", "step", "run")
    has_second_finisher = theme == "finisher" or rng.random() < 0.35
    return Recipe(
        par,
        _OWN_FLOURISH.get(theme) or rng.choice(("step", "run") if theme == "bench" else usual),
        theme,
        last_row,
        rng.choice(COLUMNS),
        has_spare=theme == "bench" or rng.random() < (0.6 if has_second_finisher else 0.25),
        has_second_finisher=has_second_finisher,
        crowded=rng.choice(_CORNERS) if theme == "bench" else None,
    )
