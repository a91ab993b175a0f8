"""The pitch as bit sets. Square 0 is A1, 1 is B1, and 48 is G7."""

from collections.abc import Iterable
from functools import cache, lru_cache

from puzzles.rules import DIRECTIONS, SQUARES, TARGETS, Area
from puzzles.solver._kernel.layout import COUNT, PITCH, SIZE

INDEX = {name: index for index, name in enumerate(SQUARES)}

Ranges = tuple[tuple[str, int], ...]
Squares = tuple[int, ...]


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


@lru_cache(maxsize=1 << 14)
def squares_of(mask: int) -> Squares:
    squares = []
    while mask:
        squares.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(squares)


@cache
def area_mask(area: Area | None) -> int:
    return PITCH if area is None else mask_of(INDEX[name] for name in area.squares)


def from_row_of(square: int) -> int:
    """The square's row and all rows behind it."""
    first = square - square % SIZE
    return PITCH >> first << first


def _ray(square: int, across: int, down: int) -> Squares:
    row, column = divmod(square, SIZE)
    points = ((row + down * n, column + across * n) for n in range(1, SIZE))
    return tuple(r * SIZE + c for r, c in points if 0 <= r < SIZE and 0 <= c < SIZE)


RAYS = [{way: _ray(square, *step) for way, step in DIRECTIONS.items()} for square in range(COUNT)]
NEIGHBOURS = [mask_of(ray[0] for ray in rays.values() if ray) for rays in RAYS]
LANE = [{end: ray[:n] for ray in rays.values() for n, end in enumerate(ray)} for rays in RAYS]
LANE_MASK = [{end: mask_of(lane) for end, lane in lanes.items()} for lanes in LANE]


@lru_cache(maxsize=1 << 10)
def reach(ranges: Ranges, walls: int) -> list[int]:
    """For each square, where `ranges` lead from it without meeting a wall."""
    masks = []
    for rays in RAYS:
        mask = 0
        for direction, length in ranges:
            for square in rays[direction][:length]:
                if walls >> square & 1:
                    break
                mask |= 1 << square
        masks.append(mask)
    return masks


def spread(mask: int, moves: list[int]) -> int:
    """Where one move leads from any square of `mask`."""
    reached = 0
    for square in squares_of(mask):
        reached |= moves[square]
    return reached


@lru_cache(maxsize=1 << 12)
def run_range(runs: Ranges, walls: int, origins: int) -> int:
    """Every square that runs can reach from `origins`."""
    seen = layer = origins
    while layer and runs:
        layer = spread(layer, reach(runs, walls)) & ~seen
        seen |= layer
    return seen


@cache
def shot_lanes(shot_range: int, covered: tuple[str, ...]) -> dict[int, list[tuple[str, int]]]:
    """The squares with a shot at an open target, and each such target with its lane."""
    shots: dict[int, list[tuple[str, int]]] = {}
    for square in range(shot_range * SIZE):
        row, column = square // SIZE + 1, square % SIZE
        ways = {column: "forward", column + row: "forward-right", column - row: "forward-left"}
        for target, goal_column in TARGETS.items():
            if goal_column in ways and target not in covered:
                lane = mask_of(RAYS[square][ways[goal_column]])
                shots.setdefault(square, []).append((target, lane))
    return shots
