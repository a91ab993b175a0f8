"""Sets of squares, and shortest routes through the walls.

A set of squares is two int64s: ranks 1 to 7 in the first and ranks 8 and 9 in the second, nine
bits to a rank. A set of wall slots is one int64, eight bits to a rank.
"""

from typing import NamedTuple

from games.engine._jit import compiled, inlined, scratch

Squares = tuple[int, int]

LOW_SQUARES = 63
_LOW = (1 << LOW_SQUARES) - 1
_RANK = 0x1FF
_NOT_LAST_FILE = sum(0xFF << 9 * rank for rank in range(7))
SEALED = -1


class Maze(NamedTuple):
    """The squares from which a pawn may go up, and those from which it may go right."""

    up: Squares
    right: Squares


class Route(NamedTuple):
    """A pawn's distance from its goal, or SEALED, and the squares of all its shortest routes."""

    distance: int
    corridor: Squares


@inlined
def only(square: int) -> Squares:
    if square < LOW_SQUARES:
        return 1 << square, 0
    return 0, 1 << square - LOW_SQUARES


@inlined
def both(a: Squares, b: Squares) -> Squares:
    return a[0] & b[0], a[1] & b[1]


@inlined
def either(a: Squares, b: Squares) -> Squares:
    return a[0] | b[0], a[1] | b[1]


@inlined
def without(a: Squares, b: Squares) -> Squares:
    return a[0] & ~b[0], a[1] & ~b[1]


@inlined
def meet(a: Squares, b: Squares) -> bool:
    return (a[0] & b[0] | a[1] & b[1]) != 0


@inlined
def _below(squares: Squares) -> Squares:
    return squares[0] >> 9 | (squares[1] & _RANK) << 54, squares[1] >> 9


@inlined
def goal_row(side: int) -> Squares:
    return _RANK * side, (_RANK << 9) * (1 - side)


@inlined
def open_maze() -> Maze:
    return Maze((_LOW, _RANK), (_NOT_LAST_FILE, _NOT_LAST_FILE & (1 << 18) - 1))


@inlined
def closed_by(wall: int) -> Maze:
    """The two passages that a wall closes. Walls 0-63 are horizontal and 64-127 vertical."""
    corner = (wall & 63) + (wall >> 3 & 7)
    if wall < 64:
        low, high = only(corner)
        return Maze((3 * low, 3 * high), (0, 0))
    return Maze((0, 0), either(only(corner), only(corner + 9)))


@inlined
def close(maze: Maze, passages: Maze) -> Maze:
    return Maze(without(maze.up, passages.up), without(maze.right, passages.right))


@inlined
def within(maze: Maze, squares: Squares) -> Maze:
    """The passages that have both ends in a set of squares."""
    left_of = squares[0] >> 1, squares[1] >> 1
    return Maze(
        both(maze.up, both(squares, _below(squares))), both(maze.right, both(squares, left_of))
    )


@inlined
def is_open(maze: Maze, square: int, step: int) -> bool:
    """Whether neither a wall nor the edge stops a step of 9, -9, 1 or -1."""
    lower = min(square, square + step)
    return lower >= 0 and meet(maze.up if abs(step) == 9 else maze.right, only(lower))


@inlined
def neighbours(maze: Maze, squares: Squares) -> Squares:
    low, high = squares
    rising, falling = both(squares, maze.up), both(_below(squares), maze.up)
    right_low, right_high = maze.right
    return (
        rising[0] << 9 & _LOW | falling[0] | (low & right_low) << 1 | low >> 1 & right_low,
        (rising[1] << 9 | rising[0] >> 54 | falling[1])
        | ((high & right_high) << 1 | high >> 1 & right_high),
    )


@compiled
def find_route(maze: Maze, square: int, side: int) -> Route:
    """Flood out from the pawn to its goal row, then back along every shortest route."""
    floods, goal = scratch(), goal_row(side)
    flood, distance = only(square), 0
    while not meet(flood, goal):
        floods[2 * distance], floods[2 * distance + 1] = flood
        wider = either(flood, neighbours(maze, flood))
        if wider[0] == flood[0] and wider[1] == flood[1]:
            return Route(SEALED, flood)
        flood, distance = wider, distance + 1
    corridor = ring = both(flood, goal)
    for step in range(distance - 1, -1, -1):
        ring = both(neighbours(maze, ring), (floods[2 * step], floods[2 * step + 1]))
        corridor = either(corridor, ring)
    return Route(distance, corridor)


@inlined
def _slots(corners: Squares) -> int:
    slots = (corners[1] & 0xFF) << 56
    for rank in range(7):
        slots |= corners[0] >> rank & 0xFF << 8 * rank
    return slots


@compiled
def cutting_slots(maze: Maze, route: Route) -> tuple[int, int]:
    """The horizontal and the vertical slots where a wall would cut some shortest route."""
    up, right = within(maze, route.corridor)
    return _slots(either(up, (up[0] >> 1, up[1] >> 1))), _slots(either(right, _below(right)))
