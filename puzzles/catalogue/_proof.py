"""Checks what the catalogue says of a puzzle."""

from collections.abc import Iterator

from puzzles import rules, solver
from puzzles.catalogue import Entry
from puzzles.catalogue._files import solved_row
from puzzles.solver._quality import points_met


def faults(entry: Entry) -> Iterator[str]:
    """Where the entry and the solver disagree."""
    played = rules.replay(entry.puzzle, entry.solution.placement, entry.solution.actions)
    if (played.status, played.moves, played.rejected) != (rules.Status.GOAL, entry.par, ()):
        yield f"the stored line does not score in {entry.par}"
        return
    found = solved_row(entry.puzzle)
    stored = {
        "par": entry.par,
        "lines": entry.line_count,
        "ideas": list(entry.ideas),
        "rating": entry.rating,
    }
    for key, value in stored.items():
        if found[key] != value:
            yield f"{key} is {found[key]}, not {value}"
    if not entry.lesson and (met := points_met(solver.assess(entry.puzzle))) < 5:
        yield f"it meets only {met} of the five points"
