"""The puzzles that ship with Wallpass: `data/` holds one file each, `index.jsonl` their order."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from puzzles.rules import Puzzle, read_puzzle
from puzzles.solver import Solution

__all__ = ["Entry", "entries"]

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Entry:
    """A puzzle with the solver's findings. The tests prove them, so loading needs no search."""

    puzzle: Puzzle
    par: int
    lesson: bool
    solution: Solution
    line_count: int


@cache
def entries() -> tuple[Entry, ...]:
    """The lessons first, then the other puzzles by rising par."""
    return tuple(map(_entry, (_FOLDER / "index.jsonl").read_text("utf-8").splitlines()))


def _entry(line: str) -> Entry:
    row = json.loads(line)
    puzzle = read_puzzle((_FOLDER / "data" / f"{row['slug']}.json").read_bytes())
    solution = Solution(row["placement"], tuple(row["actions"]))
    return Entry(puzzle, row["par"], row["lesson"], solution, row["lines"])
