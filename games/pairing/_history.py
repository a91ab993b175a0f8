"""The rounds that have been paired, and what they say of each player."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

BYE = "1-0"
NO_POINTS = "0-0"
# What each result gives Blue and Orange.
POINTS = {"1-0": (1.0, 0.0), "0-1": (0.0, 1.0), "1/2-1/2": (0.5, 0.5), NO_POINTS: (0.0, 0.0)}


class Pair(NamedTuple):
    """With no Orange it is a bye. With no result the game is still being played."""

    blue: int
    orange: int | None
    result: str | None = None


Rounds = Sequence[Sequence[Pair]]


class Question(NamedTuple):
    """All that a round's pairing depends on."""

    is_swiss: bool
    # In the order in which they joined.
    entrants: Sequence[int]
    present: Sequence[int]
    rounds: Rounds
    # Those who have missed a round since they joined.
    absentees: Sequence[int] = ()


@dataclass
class History:
    """A forfeit counts as a meeting, and as a game with that colour."""

    points: float = 0
    byes: int = 0
    # What the player scored against each opponent.
    scores: dict[int, float] = field(default_factory=dict)
    # 1 for each game as Blue, and -1 for each as Orange, in order.
    colours: list[int] = field(default_factory=list)


def histories(rounds: Rounds) -> defaultdict[int, History]:
    found: defaultdict[int, History] = defaultdict(History)
    for pairs in rounds:
        for blue, orange, result in pairs:
            blue_points, orange_points = POINTS[result or NO_POINTS]
            found[blue].points += blue_points
            if orange is None:
                found[blue].byes += 1
                continue
            found[orange].points += orange_points
            found[blue].scores[orange], found[orange].scores[blue] = blue_points, orange_points
            found[blue].colours.append(1)
            found[orange].colours.append(-1)
    return found
