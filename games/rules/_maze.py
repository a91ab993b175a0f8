"""Which passages the walls leave open. Sets of squares are 81-bit integers."""

from typing import NamedTuple, Self

UP, DOWN, RIGHT, LEFT = 9, -9, 1, -1
GOAL_ROWS = (0x1FF << 72, 0x1FF)

_BELOW_TOP_ROW = (1 << 72) - 1
_LEFT_OF_LAST_FILE = sum(0xFF << 9 * rank for rank in range(9))


def _corners(slots: int) -> int:
    """The square nearest a1 of each wall in a 64-bit set."""
    return sum((slots >> 8 * rank & 0xFF) << 9 * rank for rank in range(8))


class Maze(NamedTuple):
    """The squares from which a pawn may go up, and those from which it may go right."""

    up: int
    right: int

    @classmethod
    def of(cls, horizontal: int, vertical: int) -> Self:
        flat, upright = _corners(horizontal), _corners(vertical)
        return cls(
            _BELOW_TOP_ROW & ~(flat | flat << 1), _LEFT_OF_LAST_FILE & ~(upright | upright << 9)
        )

    def with_wall(self, slot: int, horizontal: bool) -> "Maze":
        corner = slot + slot // 8
        if horizontal:
            return Maze(self.up & ~(0b11 << corner), self.right)
        return Maze(self.up, self.right & ~(0b10_0000_0001 << corner))

    def is_open(self, square: int, step: int) -> bool:
        """Whether neither a wall nor the edge stops one step from the square."""
        passages = self.up if step in (UP, DOWN) else self.right
        lower = min(square, square + step)
        return lower >= 0 and bool(passages >> lower & 1)

    def covers(self, other: "Maze") -> bool:
        """Whether every passage of the other is open here too."""
        return not (other.up & ~self.up or other.right & ~self.right)

    def route(self, square: int, goal: int) -> "Maze | None":
        """The passages of one shortest route to the goal squares, or None if there is none."""
        up, right = self
        rings, seen = [1 << square], 1 << square
        while not (ring := rings[-1]) & goal:
            ring = (ring & up) << 9 | ring >> 9 & up | (ring & right) << 1 | ring >> 1 & right
            if not (ring := ring & ~seen):
                return None
            seen |= ring
            rings.append(ring)
        ends = rings.pop() & goal
        return self._trace_back(ends & -ends, rings)

    def _trace_back(self, here: int, rings: list[int]) -> "Maze":
        up = right = 0
        for ring in reversed(rings):
            if before := here >> 9 & self.up & ring:
                up |= before
            elif before := (here & self.up) << 9 & ring:
                up |= here
            elif before := here >> 1 & self.right & ring:
                right |= before
            else:
                before = here << 1
                right |= here
            here = before
        return Maze(up, right)
