"""An exact solver for the passing puzzle. It proves its answer or raises `BudgetExceeded`."""

from puzzles.solver._budget import Budget, BudgetExceeded
from puzzles.solver._difficulty import Difficulty, rate
from puzzles.solver._ideas import IDEAS, ideas_of, needed_ideas
from puzzles.solver._native import compile_ahead
from puzzles.solver._quality import Point, Quality, assess
from puzzles.solver._solve import (
    Analysis,
    Solution,
    analyse,
    best_continuation,
    complete_placement,
    solve,
)

__all__ = [
    "IDEAS",
    "Analysis",
    "Budget",
    "BudgetExceeded",
    "Difficulty",
    "Point",
    "Quality",
    "Solution",
    "analyse",
    "assess",
    "best_continuation",
    "compile_ahead",
    "complete_placement",
    "ideas_of",
    "needed_ideas",
    "rate",
    "solve",
]
