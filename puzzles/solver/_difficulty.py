"""How hard a puzzle is for a person, as one number."""

from dataclasses import dataclass
from math import log2

from puzzles.rules import Puzzle
from puzzles.solver._budget import DEFAULT_BUDGET, Budget, Meter
from puzzles.solver._quality import reductions, solves_alike, without_reactions
from puzzles.solver._solve import Analysis, Survey


@dataclass(frozen=True)
class Difficulty:
    """`share` of the placements reach par. `reactions` counts only those that matter."""

    par: int
    tempting_lines: int
    share: float
    reactions: int

    @property
    def rating(self) -> int:
        """Logarithms, because one insight rules out many lines or placements at once."""
        search = 3 * log2(1 + self.tempting_lines) - log2(self.share)
        return round(2 * self.par + search + 2 * self.reactions)


def rate(puzzle: Puzzle, budget: Budget = DEFAULT_BUDGET) -> Difficulty | None:
    """None if no goal is possible."""
    meter = Meter(budget)
    found = Survey(puzzle, meter).analysis()
    if found is None:
        return None
    # The quickest ways past a defence that stands still. They are under par, so they all fail.
    tempting = Survey(without_reactions(puzzle), meter, found.par - 1).lines
    return Difficulty(found.par, len(tempting), found.share, _reactions(puzzle, found, meter))


def _reactions(puzzle: Puzzle, found: Analysis, meter: Meter) -> int:
    return sum(
        not solves_alike(smaller, found.par, found.line_count, meter)
        for _, smaller in reductions(puzzle)
        if len(smaller.defenders) == len(puzzle.defenders)
    )
