"""Points and tie-breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from games.pairing._history import Rounds, histories


class Standing(NamedTuple):
    player: int
    points: float
    # The points of all the player's opponents.
    buchholz: float
    # Those of the opponents whom they beat, and half of those with whom they drew.
    sonneborn_berger: float

    @property
    def merit(self) -> tuple[float, float, float]:
        return self.points, self.buchholz, self.sonneborn_berger


def standings(players: Sequence[int], rounds: Rounds) -> list[Standing]:
    """The best first, and equals in the order given. A game counts once it has a result."""
    past = histories([[pair for pair in pairs if pair.result] for pairs in rounds])

    def standing(player: int) -> Standing:
        met = [(past[other].points, score) for other, score in past[player].scores.items()]
        buchholz = sum(points for points, _score in met)
        return Standing(player, past[player].points, buchholz, sum(p * s for p, s in met))

    return sorted(map(standing, players), key=lambda each: each.merit, reverse=True)
