"""Wall tactics: positions with one winning move. docs/developing/tactics.md gives the method.

Only `mining` imports Numba. Elsewhere the caller brings the search.
"""

from games.tactics._difficulty import EASY
from games.tactics._files import as_line, shipped_rows
from games.tactics._ideas import Idea, ideas_of
from games.tactics._likeness import Seen
from games.tactics._proving import CLEARLY_LOST, REFUTATION_PLIES, Flaw, prove
from games.tactics._race import is_plain_race, onward_steps
from games.tactics._tactic import Answer, Tactic

__all__ = [
    "CLEARLY_LOST",
    "EASY",
    "REFUTATION_PLIES",
    "Answer",
    "Flaw",
    "Idea",
    "Seen",
    "Tactic",
    "as_line",
    "ideas_of",
    "is_plain_race",
    "onward_steps",
    "prove",
    "shipped_rows",
]
