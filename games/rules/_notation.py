"""Names of squares and walls.

Square `9 * rank + file` and wall slot `8 * rank + file` both count from a1 = 0.
"""

from games.rules._errors import MalformedMove, Reason

_FILES = "abcdefghi"


def square_name(square: int) -> str:
    return f"{_FILES[square % 9]}{square // 9 + 1}"


def wall_name(slot: int, horizontal: bool) -> str:
    return f"{_FILES[slot % 8]}{slot // 8 + 1}{'h' if horizontal else 'v'}"


SQUARES = {square_name(square): square for square in range(81)}
_WALLS = [wall_name(slot, flat) for slot in range(64) for flat in (True, False)]
_SPELLINGS = {name: name for name in (*SQUARES, *_WALLS)} | {
    name[2] + name[:2]: name for name in _WALLS
}


def parse_move(text: str) -> str:
    """Return the standard spelling of a move: `E2` gives `e2`, and `he3` gives `e3h`.

    Raises `MalformedMove` if the text names no square and no wall.
    """
    try:
        return _SPELLINGS[text.strip().lower()]
    except KeyError:
        raise MalformedMove(text, Reason.MALFORMED) from None
