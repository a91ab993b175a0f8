"""The 128 walls. A point is a corner of squares, one bit of a 10 by 10 grid counted from a1's."""

from typing import NamedTuple

from games.rules._notation import wall_name

_EDGE = 0x3FF | 0x3FF << 90 | sum(0x201 << 10 * row for row in range(10))


class Wall(NamedTuple):
    name: str
    slot: int
    horizontal: bool
    overlapping: int
    """Its own slot and the two next to it along its length."""
    points: int


def _wall(slot: int, horizontal: bool) -> Wall:
    centre = 11 + slot // 8 * 10 + slot % 8
    if horizontal:
        overlapping, points = 0b111 << slot >> 1 & 0xFF << slot // 8 * 8, 0b111 << centre - 1
    else:
        overlapping, points = 0x10101 << slot >> 8, 0x100401 << centre - 10
    return Wall(wall_name(slot, horizontal), slot, horizontal, overlapping, points)


_BY_SLOT = [[_wall(slot, horizontal) for slot in range(64)] for horizontal in (False, True)]
WALLS = {wall.name: wall for walls in _BY_SLOT for wall in walls}


def wall_names(horizontal: int, vertical: int) -> list[str]:
    """The walls in two sets of slots: the horizontal ones first, each kind rank by rank."""
    return [
        wall.name
        for slots, walls in ((horizontal, _BY_SLOT[True]), (vertical, _BY_SLOT[False]))
        for wall in walls
        if slots >> wall.slot & 1
    ]


def barriers(horizontal: int, vertical: int) -> list[int]:
    """The points of each group of walls that touch one another. The board's edge is one."""
    groups = [_EDGE]
    for slots, walls in zip((vertical, horizontal), _BY_SLOT, strict=True):
        while slots:
            slot = slots.bit_length() - 1
            slots ^= 1 << slot
            joined, apart = walls[slot].points, []
            for group in groups:
                if group & joined:
                    joined |= group
                else:
                    apart.append(group)
            groups = [*apart, joined]
    return groups
