"""The 128 walls. A point is a corner of squares, one bit of a 10 by 10 grid counted from a1's."""

from typing import NamedTuple

from games.rules._maze import widened
from games.rules._notation import wall_name

_EDGE = 0x3FF | 0x3FF << 90 | sum(0x201 << 10 * row for row in range(10))


class Wall(NamedTuple):
    name: str
    slot: int
    horizontal: bool
    overlapping: int
    """Its own slot and the two next to it along its length."""
    points: int


def _points(horizontal: int, vertical: int) -> int:
    flat, upright = widened(horizontal, 10) << 11, widened(vertical, 10) << 11
    return flat | flat << 1 | flat >> 1 | upright | upright << 10 | upright >> 10


def touched_points(horizontal: int, vertical: int) -> int:
    """The points on the edge of the board or on one of the walls."""
    return _EDGE | _points(horizontal, vertical)


def _wall(slot: int, horizontal: bool) -> Wall:
    if horizontal:
        overlapping, points = 0b111 << slot >> 1 & 0xFF << slot // 8 * 8, _points(1 << slot, 0)
    else:
        overlapping, points = 0x10101 << slot >> 8, _points(0, 1 << slot)
    return Wall(wall_name(slot, horizontal), slot, horizontal, overlapping, points)


WALLS = {wall.name: wall for slot in range(64) for wall in (_wall(slot, True), _wall(slot, False))}
