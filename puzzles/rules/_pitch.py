"""The geometry of the pitch. A square is its name, such as "D6"."""

from functools import cache

SIZE = 7
COLUMNS = "ABCDEFG"
SQUARES = tuple(f"{column}{row}" for row in range(1, SIZE + 1) for column in COLUMNS)
TARGETS = {"L": 2, "C": 3, "R": 4}
LANES = {"left": "AB", "center": "CDE", "right": "FG"}
THIRDS = {"offense": (1, 2), "midfield": (3, 4, 5), "defense": (6, 7)}
DIRECTIONS = {
    "forward": (0, -1),
    "forward-right": (1, -1),
    "right": (1, 0),
    "backward-right": (1, 1),
    "backward": (0, 1),
    "backward-left": (-1, 1),
    "left": (-1, 0),
    "forward-left": (-1, -1),
}


@cache
def coordinates(square: str) -> tuple[int, int]:
    """The column, from 0, and the row, from 1."""
    return COLUMNS.index(square[0]), int(square[1])


@cache
def row_of(square: str) -> int:
    return coordinates(square)[1]


def parse_square(text: object) -> str | None:
    """The square that `text` names, whatever its case and spaces, or None."""
    name = "".join(text.split()).upper() if isinstance(text, str) else None
    return name if name in SQUARES else None


@cache
def ray(square: str, direction: str) -> tuple[str, ...]:
    """The squares from the next one to the edge of the pitch."""
    column, row = coordinates(square)
    across, down = DIRECTIONS[direction]
    points = ((column + across * n, row + down * n) for n in range(1, SIZE))
    return tuple(f"{COLUMNS[c]}{r}" for c, r in points if 0 <= c < SIZE and 1 <= r <= SIZE)


@cache
def neighbours(square: str) -> tuple[str, ...]:
    return tuple(other for direction in DIRECTIONS for other in ray(square, direction)[:1])


@cache
def heading(origin: str, destination: str) -> tuple[str, tuple[str, ...]] | None:
    """The direction and the squares strictly between, if the two squares are in line."""
    for direction in DIRECTIONS:
        squares = ray(origin, direction)
        if destination in squares:
            return direction, squares[: squares.index(destination)]
    return None


@cache
def shot_lane(square: str, target: str) -> tuple[str, ...] | None:
    """The squares between a shooter and a target, if it is straight ahead or on a diagonal."""
    column, row = coordinates(square)
    directions = {0: "forward", row: "forward-right", -row: "forward-left"}
    direction = directions.get(TARGETS[target] - column)
    return None if direction is None else ray(square, direction)


def distance(one: str, other: str) -> int:
    (column, row), (other_column, other_row) = coordinates(one), coordinates(other)
    return max(abs(column - other_column), abs(row - other_row))


@cache
def toward(origin: str, destination: str) -> str:
    """The neighbour of `origin` whose column and row each move toward `destination`."""
    (column, row), (to_column, to_row) = coordinates(origin), coordinates(destination)
    column += (to_column > column) - (to_column < column)
    row += (to_row > row) - (to_row < row)
    return f"{COLUMNS[column]}{row}"
