"""Which passages the walls leave open. Sets of squares are 81-bit integers."""

from typing import NamedTuple, Self

UP, DOWN, RIGHT, LEFT = 9, -9, 1, -1
GOAL_ROWS = (0x1FF << 72, 0x1FF)

_BELOW_TOP_ROW = (1 << 72) - 1
_LEFT_OF_LAST_FILE = sum(0xFF << 9 * rank for rank in range(9))


def _corners(slots: int) -> int:
    """The square nearest a1 of each wall in a 64-bit set."""
    return sum([(slots >> 8 * rank & 0xFF) << 9 * rank for rank in range(8)])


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

    def connects(self, square: int, goal: int) -> bool:
        """Whether some route leads from the square to one of the goal squares."""
        up, right = self
        seen, before = 1 << square, 0
        while seen != before and not seen & goal:
            before = seen
            seen |= (seen & up) << 9 | seen >> 9 & up
            seen |= (seen & right) << 1 | seen >> 1 & right
        return bool(seen & goal)

    def route(self, square: int, goal: int) -> list[int]:
        """A shortest way from the square to the goal, both ends included. There must be one."""
        up, right = self
        within = [goal]
        while not within[-1] >> square & 1:
            near = within[-1]
            within.append(
                near | (near & up) << 9 | near >> 9 & up | (near & right) << 1 | near >> 1 & right
            )
        squares = [square]
        for near in reversed(within[:-1]):
            here = squares[-1]
            onward = (here + step for step in (UP, DOWN, LEFT, RIGHT) if self.is_open(here, step))
            squares.append(next(there for there in onward if near >> there & 1))
        return squares
