"""The catalogue's files. A row holds a puzzle, in its canonical form, and the solver's findings."""

import json
from pathlib import Path
from typing import Any

from puzzles import rules, solver

Row = dict[str, Any]

_FOLDER = Path(__file__).parent
INDEX = _FOLDER / "index.jsonl"
DAILIES = _FOLDER / "dailies.jsonl"


def open_rows() -> list[Row]:
    return [
        row | {"puzzle": json.loads((_FOLDER / "data" / f"{row['slug']}.json").read_bytes())}
        for row in _rows(INDEX)
    ]


def daily_rows() -> list[Row]:
    return _rows(DAILIES)


def _rows(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def solved_row(puzzle: rules.Puzzle) -> Row:
    """Solve a puzzle that has a goal."""
    found, difficulty = solver.analyse(puzzle), solver.rate(puzzle)
    assert found is not None
    assert difficulty is not None
    return {
        "puzzle": rules.to_data(puzzle),
        "par": found.par,
        "lines": found.line_count,
        "ideas": list(solver.needed_ideas(puzzle)),
        "rating": difficulty.rating,
        "placement": found.solution.placement,
        "actions": list(found.solution.actions),
    }
