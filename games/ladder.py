"""The ladder of odds. docs/developing/ladder.md says how the rungs were measured.

Master plays its best on every rung, and only the starting position changes. The person is Blue,
has all ten walls and moves first.
"""

from dataclasses import dataclass

from games.rules import WALLS_PER_SIDE, Position


def start_with_odds(master_walls: int, head_start: int) -> Position | None:
    """The position in which Master gives these odds, or None if they are the ordinary game's."""
    usual = Position()
    blue, orange = usual.pawns
    start = Position(
        pawns=(blue + 9 * head_start, orange), walls_left=(WALLS_PER_SIDE, master_walls)
    )
    return None if start == usual else start


@dataclass(frozen=True)
class Rung:
    """`number` counts from 1. The person's pawn starts `head_start` ranks ahead."""

    number: int
    master_walls: int
    head_start: int

    @property
    def start(self) -> Position | None:
        """None for the ordinary game."""
        return start_with_odds(self.master_walls, self.head_start)


RUNGS: tuple[Rung, ...] = (
    Rung(1, master_walls=0, head_start=1),
    Rung(2, master_walls=0, head_start=0),
    Rung(3, master_walls=2, head_start=0),
    Rung(4, master_walls=4, head_start=0),
    Rung(5, master_walls=5, head_start=0),
    Rung(6, master_walls=6, head_start=0),
    Rung(7, master_walls=7, head_start=0),
    Rung(8, master_walls=8, head_start=0),
    Rung(9, master_walls=9, head_start=0),
    Rung(10, master_walls=10, head_start=0),
)
