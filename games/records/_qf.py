"""QF codes: a game as Base64 digits. docs/developing/records.md gives the bits."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace

from games._i18n import gettext_noop
from games.records import _move_list
from games.records._draft import Draft
from games.records._errors import RecordError
from games.records._results import claim_of
from games.rules import MoveError, Position, square_name, wall_name

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {digit: f"{value:06b}" for value, digit in enumerate(_ALPHABET)}
_BITS |= {"-": _BITS["+"], "_": _BITS["/"]}
# A word with the two capitals that nearly every code has.
_CODE = re.compile(
    r"""(?<![^\s:,;"'`“])(?=(?:[a-z\d+/_-]*+[A-Z]){2})([\w+/-]{3,}+)[="'`”.]*+(?:[,;]|(?!\S))""",
    re.ASCII,
)
_OF_A_GAME = re.compile(r"[QRS].*[A-Z]{2}")
_RUN_OF_MOVES = re.compile(r"(?>(?:[a-iv/]{1,3}\d)+)[hv]?", re.IGNORECASE)
_SPELLED_MOVE = re.compile(r"\b[a-i][1-9][hv]?\b", re.IGNORECASE)
_LINE_AFTER = re.compile(r".*\n\s*(.*)")
_MOVE = re.compile("0[01]{3}|1[01]{7}")
# Clockwise from north, as steps along the files and the ranks.
_DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def split(text: str) -> Iterator[str]:
    start, held = 0, None
    for found in _codes(text):
        if held:
            end = held.end() + _closing_length(text[held.end() : found.start()])
            yield text[start:end]
            start = end
        held = found
    if held:
        yield text[start:]


def _closing_length(between: str) -> int:
    """What follows a code on its line is its own, and so is a result on the next."""
    below = _LINE_AFTER.match(between)
    return below.end() if below and claim_of(below[1]) else max(between.find("\n"), 0)


def read(text: str) -> Draft:
    found = next(_codes(text), None) or next(_CODE.finditer(text))
    if not _bits(found[1]).startswith("01"):
        raise RecordError(
            gettext_noop(
                "That looks like a QF code of a position. Only those of whole games can be read."
            )
        )
    if (moves := _encoded_moves(found[1])) is None:
        raise RecordError(gettext_noop("That QF code is cut short or damaged."))
    heading = re.sub(r"""(?i)(?:\bQF(?: code)?)?[ :"'`“]{0,9}\Z""", "", text[: found.start()])
    listed = f"{heading}\n1. {' '.join(_decoded(moves))}{text[found.end() :]}"
    return replace(_move_list.read(listed), is_standard=True)


def _codes(text: str) -> Iterator[re.Match[str]]:
    """Damaged ones too, so that none is passed over as a title."""
    end = 0 if _SPELLED_MOVE.search(text.rstrip().rpartition("\n")[0]) else len(text.rstrip())
    for found in _CODE.finditer(text):
        code = found[1]
        is_alike = len(code) >= 8 and not code.isupper() and not _RUN_OF_MOVES.fullmatch(code)
        if _encoded_moves(code) or (is_alike and (found.end() == end or _OF_A_GAME.match(code))):
            yield found


def _bits(code: str) -> str:
    return "".join(map(_BITS.__getitem__, code))


def _encoded_moves(code: str) -> list[str] | None:
    """The bits of each move. None unless the code is a game, and as long as it says."""
    bits = _bits(code)
    count = int(bits[2:12], 2)
    moves = _MOVE.findall(bits, 12)[:count]
    used = 12 + sum(map(len, moves))
    is_whole = len(moves) == count and "".join(moves) == bits[12:used]
    is_padding = len(bits) - used < 6 or "1" not in bits[used:]
    return moves if bits.startswith("01") and is_whole and is_padding else None


def _decoded(moves: list[str]) -> Iterator[str]:
    """Up to and including the first illegal one, which the rules will then refuse."""
    position = Position()
    for bits in moves:
        if len(bits) == 8:
            move = wall_name(int(bits[2:], 2), horizontal=bits[1] == "0")
        else:
            move = _square_towards(position, _DIRECTIONS[int(bits, 2)])
        yield move
        try:
            position = position.play(move)
        except MoveError:
            return


def _square_towards(position: Position, direction: tuple[int, int]) -> str:
    rank, file = divmod(position.pawns[position.turn], 9)
    places = [(file + steps * direction[0], rank + steps * direction[1]) for steps in (1, 2)]
    squares = [square_name(9 * y + x) for x, y in places if 0 <= x < 9 and 0 <= y < 9]
    legal = [square for square in squares if square in position.pawn_moves()]
    return (legal or squares or [square_name(9 * rank + file)])[0]
