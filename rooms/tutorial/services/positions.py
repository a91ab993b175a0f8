"""Positions that are set up, not played from the start."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from games.rules import WALLS_PER_SIDE, Position, Side, square_name
from rooms.services.pictures import Picture
from rooms.services.state import colour

_SQUARES = {square_name(square): square for square in range(81)}


@dataclass(frozen=True)
class Setup:
    """Blue is to move. `walls` gives each wall's colour."""

    blue: str
    orange: str
    walls: dict[str, str] = field(default_factory=dict)
    walls_left: tuple[int, int] = (WALLS_PER_SIDE, WALLS_PER_SIDE)

    @cached_property
    def position(self) -> Position:
        pawns = (_SQUARES[self.blue], _SQUARES[self.orange])
        return replace(Position.after(self.walls), pawns=pawns, walls_left=self.walls_left, ply=0)

    @property
    def picture(self) -> Picture:
        return Picture((self.blue, self.orange), self.walls)

    def as_json(self) -> dict[str, object]:
        """The `Setup` of js/board/position.js."""
        return {
            "pawns": {"blue": self.blue, "orange": self.orange},
            "walls": self.walls,
            "wallsLeft": {colour(side): self.walls_left[side] for side in Side},
            "first": colour(Side.BLUE),
        }
