"""How well each side played, from a finished review."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

from games.analysis._review import BLUNDER, MISTAKE, Analysis
from games.analysis.routes import gain
from games.rules import Position, Side

# With a chance this near to 0 or 100, nearly any move keeps it, so keeping it shows nothing.
_DECIDED = 5


class PlacedWall(TypedDict):
    """`steps` is what it added to the other side's route, less what it added to its own."""

    ply: int
    move: str
    steps: int


class Summary(TypedDict):
    """`accuracy` is in percent, and None if the side had no move while the game was open."""

    accuracy: int | None
    mistakes: int
    blunders: int
    walls: list[PlacedWall]
    steps_per_wall: float | None


def summarise(
    analysis: Analysis, moves: Sequence[str], positions: Sequence[Position], side: Side
) -> Summary:
    """`positions[n]` is the one after n moves."""
    plies = [ply for ply in range(1, len(moves) + 1) if positions[ply - 1].turn is side]
    grades = {mark["ply"]: mark["grade"] for mark in analysis["marks"] if mark["ply"] in plies}
    chances = [abs(100 * side - appraisal["blue"]) for appraisal in analysis["positions"]]
    scores = []
    for ply in plies:
        loss = max(chances[ply - 1] - chances[ply], 0) / 100
        if ply in grades:
            scores.append(_score(max(loss, BLUNDER if grades[ply] == "blunder" else MISTAKE)))
        elif _DECIDED < chances[ply - 1] < 100 - _DECIDED:
            is_best = analysis["positions"][ply - 1]["best"] == moves[ply - 1]
            scores.append(_score(0 if is_best else min(loss, MISTAKE)))
    walls: list[PlacedWall] = [
        {"ply": ply, "move": moves[ply - 1], "steps": gain(positions[ply - 1], moves[ply - 1])}
        for ply in plies
        if len(moves[ply - 1]) == 3
    ]
    return {
        "accuracy": round(100 * fmean(scores)) if scores else None,
        "mistakes": list(grades.values()).count("mistake"),
        "blunders": list(grades.values()).count("blunder"),
        "walls": walls,
        "steps_per_wall": round(fmean(wall["steps"] for wall in walls), 1) if walls else None,
    }


def _score(loss: float) -> float:
    return max(0, 1 - loss / BLUNDER)
