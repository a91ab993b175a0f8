"""What Master makes of a position and of a whole game. docs/developing/review.md gives the method.

Nothing here imports Numba: the caller brings the search.
"""

from games.analysis._evaluation import (
    FIRST_PASS_NODES,
    Appraisal,
    BestLine,
    Search,
    appraise,
    best_lines,
)
from games.analysis._reasons import Cause, Reason, reasons_for
from games.analysis._review import MISTAKE, Analysis, Mark, analyse
from games.analysis._summary import summarise

__all__ = [
    "FIRST_PASS_NODES",
    "MISTAKE",
    "Analysis",
    "Appraisal",
    "BestLine",
    "Cause",
    "Mark",
    "Reason",
    "Search",
    "analyse",
    "appraise",
    "best_lines",
    "reasons_for",
    "summarise",
]
