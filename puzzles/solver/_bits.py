"""The pitch as bit sets. Square 0 is A1, 1 is B1, and 48 is G7."""

from collections.abc import Iterable
from functools import cache, lru_cache

from puzzles.rules import DIRECTIONS, SQUARES, TARGETS, Area, Cut, Move, Press, Shift, Then

SIZE = 7
COUNT = SIZE * SIZE
PITCH = (1 << COUNT) - 1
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
def run_costs(runs: Ranges, walls: int, origins: int) -> tuple[int, dict[int, int]]:
    """Every square that runs can reach from `origins`, and the fewest runs to each."""
    costs: dict[int, int] = {}
    seen, layer, cost = 0, origins, 0
    while layer:
        costs.update(dict.fromkeys(squares_of(layer), cost))
        seen |= layer
        layer, cost = spread(layer, reach(runs, walls)) & ~seen if runs else 0, cost + 1
    return seen, costs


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


def probes(then: Then, square: int, start: int, end: int) -> Squares:
    """The squares that a defender tries, in order, in answer to a pass from `start` to `end`."""
    row, column = divmod(square, SIZE)
    match then:
        case Move(name):
            return (INDEX[name],)
        case Shift(direction, length):
            return RAYS[square][direction][:length]
        case Press(whom):
            to_row, to_column = divmod(start if whom == "passer" else end, SIZE)
            down, across = (
                (to_row > row) - (to_row < row),
                (to_column > column) - (to_column < column),
            )
            return (square + down * SIZE + across,)
        case Cut(length):
            lane = () if square in LANE[start][end] else LANE[start][end]
            return tuple(
                s for s in lane if abs(s // SIZE - row) <= length >= abs(s % SIZE - column)
            )
