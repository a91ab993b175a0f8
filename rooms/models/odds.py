"""The odds that Master gives on the ladder, in words."""

from typing import NamedTuple

from django.utils.translation import gettext, ngettext

from games.rules import WALLS_PER_SIDE, Position, Side


class Odds(NamedTuple):
    """They are read from a game's start, so they stay true even if the rungs are set anew."""

    master_walls: int
    head_start: int

    @classmethod
    def at(cls, start: Position | None) -> "Odds":
        start = start or Position()
        return cls(start.walls_left[Side.ORANGE], start.pawns[Side.BLUE] // 9)

    def __str__(self) -> str:
        walls, steps = self
        parts = []
        if walls == 0:
            parts.append(gettext("Master has no walls"))
        elif walls < WALLS_PER_SIDE:
            text = ngettext("Master has %(count)s wall", "Master has %(count)s walls", walls)
            parts.append(text % {"count": walls})
        if steps:
            text = ngettext("Head start of %(count)s step", "Head start of %(count)s steps", steps)
            parts.append(text % {"count": steps})
        return " · ".join(parts) or gettext("No odds")

    @property
    def tag(self) -> str:
        """For a record, which is the same in every language."""
        return f"Master's walls {self.master_walls}, head start {self.head_start}"
