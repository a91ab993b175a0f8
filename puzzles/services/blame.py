"""Which reaction lost an attempt."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzles import rules
from puzzles.rules._pitch import row_of


@dataclass(frozen=True)
class Blame:
    """The defender, the index of his reaction, and the move that set it off, counted from 1."""

    name: str
    index: int
    move: int


def blame(outcomes: Sequence[rules.Outcome]) -> Blame | None:
    """None if the attempt is not lost, or was lost to someone who had never moved."""
    loss = outcomes[-1].loss if outcomes else None
    if loss is None or loss.square is None:
        return None
    for move in range(len(outcomes), 0, -1):
        for event in reversed(outcomes[move - 1].events[:-1]):
            if loss.code == "offside_trap":
                did_it = row_of(event.start) <= row_of(loss.square) < row_of(event.end)
            else:
                did_it = event.start != event.end == loss.square
            if did_it:
                return Blame(event.player, event.reaction or 0, move)
    return None


def failure(puzzle: rules.Puzzle, played: rules.Replay) -> tuple[str, str] | None:
    """How an attempt has gone wrong, and the defender who did it, if one did."""
    if played.state and rules.is_stuck(puzzle, played.state):
        return "stuck", ""
    if not (loss := played.outcomes[-1].loss):
        return None
    if loss.code in ("intercepted", "blocked"):
        return played.status, str(loss.params["name"])
    culprit = blame(played.outcomes)
    return played.status, culprit.name if culprit else ""
