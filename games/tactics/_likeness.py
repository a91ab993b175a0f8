"""Near copies: tactics that a player would take for the same one."""

from collections.abc import Iterable

from games.boards import boards_of
from games.tactics._tactic import Tactic

# The share of the walls on either board that are on both.
_ALIKE = 0.5


class Seen:
    """The tactics so far, each with its mirror image."""

    def __init__(self, tactics: Iterable[Tactic] = ()) -> None:
        self._walls = [walls for tactic in tactics for walls in _both_ways(tactic)]

    def add(self, tactic: Tactic) -> bool:
        """Whether it is new. If not, it is not added."""
        walls, mirrored = _both_ways(tactic)
        if any(len(walls & other) >= _ALIKE * len(walls | other) for other in self._walls):
            return False
        self._walls += [walls, mirrored]
        return True


def _both_ways(tactic: Tactic) -> tuple[frozenset[str], frozenset[str]]:
    *_, board = boards_of(tactic.moves, tactic.start)
    return board.walls, board.mirrored().walls
