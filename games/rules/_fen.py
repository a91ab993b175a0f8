"""The parts of a position string, such as `c3f6 / d5 / e4 e7 / 8 9 / 2`."""

import re
import unicodedata

from games._text import INVISIBLE
from games.rules._notation import SQUARES
from games.rules._position_errors import PositionError, PositionReason
from games.rules._walls import WALLS

_LOOKALIKES = str.maketrans("\u2010\u2013\u2014\u2212\u2044\u2215", "----//")
_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_SEPARATORS = re.compile(r"[\s,;-]+")
# In "c3h4" the h is the next wall's file, and in "c3h" it says that the wall is horizontal.
_WALL = re.compile(r"[a-z][0-9]+(?:[hv](?![0-9]))?|.+")
_SQUARE = re.compile(r"[a-z][0-9]+|.+")
_HANDS = re.compile(r"([0-9]{1,2})[ ,;:-]+([0-9]{1,2})")


def split_parts(text: str) -> list[str]:
    """The five parts, in lower case and with single spaces."""
    plain = unicodedata.normalize("NFKC", text.translate(INVISIBLE)).translate(_LOOKALIKES)
    parts = [" ".join(part.split()) for part in plain.lower().strip().strip(_QUOTES).split("/")]
    if len(parts) != 5:
        raise PositionError(PositionReason.MALFORMED)
    return parts


def read_walls(part: str, orientation: str) -> int:
    """The slots of a list of walls that all lie one way, `h` or `v`."""
    slots = 0
    for text in _items(part, _WALL):
        name = text if text in WALLS else text + orientation
        if name not in WALLS:
            raise PositionError(PositionReason.BAD_WALL, text=text)
        if not name.endswith(orientation):
            raise PositionError(PositionReason.WRONG_LIST, wall=name)
        if slots >> WALLS[name].slot & 1:
            raise PositionError(PositionReason.REPEATED_WALL, wall=name)
        slots |= 1 << WALLS[name].slot
    return slots


def read_pawns(part: str) -> tuple[int, int]:
    match _items(part, _SQUARE):
        case [blue, orange] if blue in SQUARES and orange in SQUARES:
            return SQUARES[blue], SQUARES[orange]
    raise PositionError(PositionReason.BAD_PAWNS, text=part)


def read_hands(part: str) -> tuple[int, int]:
    if not (hands := _HANDS.fullmatch(part)):
        raise PositionError(PositionReason.BAD_HANDS, text=part)
    return int(hands[1]), int(hands[2])


def read_turn(part: str) -> int:
    """0 for Blue and 1 for Orange."""
    if part not in ("1", "2"):
        raise PositionError(PositionReason.BAD_TURN, text=part)
    return int(part) - 1


def _items(part: str, pattern: re.Pattern[str]) -> list[str]:
    return [item for word in _SEPARATORS.split(part) for item in pattern.findall(word)]
