"""The puzzles that ship with Wallpass: those of the open list, and those for the daily alone."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from puzzles.catalogue import _files
from puzzles.rules import Puzzle, parse_puzzle
from puzzles.solver import Solution

__all__ = ["Entry", "dailies", "entries"]


@dataclass(frozen=True)
class Entry:
    """A puzzle with the solver's findings. They are stored, so loading needs no search."""

    puzzle: Puzzle
    par: int
    lesson: bool
    solution: Solution
    line_count: int
    ideas: tuple[str, ...] = ()
    rating: int = 0


@cache
def entries() -> tuple[Entry, ...]:
    """The open list: the lessons first, then the other puzzles by rising par."""
    return tuple(map(_entry, _files.open_rows()))


@cache
def dailies() -> tuple[Entry, ...]:
    """The puzzles for the daily alone, a week at a time from Monday to Sunday."""
    return tuple(map(_entry, _files.daily_rows()))


def _entry(row: dict[str, Any]) -> Entry:
    return Entry(
        parse_puzzle(row["puzzle"]),
        row["par"],
        row.get("lesson", False),
        Solution(row["placement"], tuple(row["actions"])),
        row["lines"],
        tuple(row["ideas"]),
        row["rating"],
    )
