"""From the bytes of a file, as people really save them, to puzzles."""

import json
import re
from dataclasses import replace

from puzzles.rules._errors import InvalidPuzzle, Problem, gettext_noop
from puzzles.rules._fields import MAX_PROBLEMS, JsonObject
from puzzles.rules._model import Puzzle
from puzzles.rules._parse import parse_puzzle

MAX_FILE_BYTES = 5 * 1024 * 1024
_MAX_DEPTH = 20
_MAX_DIGITS = 20

_TOO_BIG = gettext_noop("The file is larger than 5 MB.")
_TOO_DEEP = gettext_noop("Brackets are nested far deeper than in any puzzle.")
_ENCODING = gettext_noop("This is not %(encoding)s text. Save the file as UTF-8.")
_SYNTAX = gettext_noop("This is not valid JSON: %(reason)s.")
_NO_PUZZLE = gettext_noop("The file holds no puzzle.")
_NOT_ONE = gettext_noop("Expected one puzzle, and the file holds %(count)s.")
_SAME_SLUG = gettext_noop("Puzzle %(number)s has the same slug.")

# An unclosed string counts as a string, which keeps the scan linear.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)
# Files joined end to end keep their byte-order marks.
_GAP = re.compile(r"[\s\ufeff]*")


def read_puzzles(data: bytes) -> list[Puzzle]:
    """Read one object, an array or JSON lines. Raises `InvalidPuzzle` unless all are sound."""
    if len(data) > MAX_FILE_BYTES:
        raise InvalidPuzzle([Problem(_TOO_BIG)])
    values = _decode_json(decode_text(data))
    if not values:
        raise InvalidPuzzle([Problem(_NO_PUZZLE)])
    puzzles: list[Puzzle] = []
    problems: list[Problem] = []
    slugs: dict[str, int] = {}
    for number, value in enumerate(values, 1):
        try:
            puzzles.append(parse_puzzle(value))
        except InvalidPuzzle as error:
            which = number if len(values) > 1 else None
            problems += (replace(problem, puzzle=which) for problem in error.problems)
        else:
            if (first := slugs.setdefault(puzzles[-1].slug, number)) != number:
                problems.append(Problem(_SAME_SLUG, {"number": first}, ("slug",), number))
        if len(problems) >= MAX_PROBLEMS:
            break
    if problems:
        raise InvalidPuzzle(problems[:MAX_PROBLEMS])
    return puzzles


def read_puzzle(data: bytes) -> Puzzle:
    """Read a file that holds exactly one puzzle."""
    puzzles = read_puzzles(data)
    if len(puzzles) != 1:
        raise InvalidPuzzle([Problem(_NOT_ONE, {"count": len(puzzles)})])
    return puzzles[0]


def decode_text(data: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte-order mark, as text whose lines end in LF."""
    encoding = json.detect_encoding(data)
    try:
        return re.sub(r"\r\n?", "\n", data.decode(encoding))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        name = encoding.upper().removesuffix("-SIG")
        raise _at(before, len(before), _ENCODING, encoding=name) from None


def _at(text: str, offset: int, template: str, **params: str) -> InvalidPuzzle:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return InvalidPuzzle([Problem(template, params, line=line, column=column)])


def _check_depth(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_DEPTH:
            raise _at(text, token.start(), _TOO_DEEP)
        if depth < 0:
            return  # The decoder stops here too, and names the stray bracket.


def _integer(digits: str) -> int | float:
    # Python refuses to convert thousands of digits; as a float, the field's own check names it.
    return int(digits) if len(digits) <= _MAX_DIGITS else float(digits)


def _decode_json(text: str) -> list[object]:
    _check_depth(text)
    decoder = json.JSONDecoder(object_pairs_hook=JsonObject, parse_int=_integer)
    values: list[object] = []
    offset = 0
    while (gap := _GAP.match(text, offset)) and gap.end() < len(text):
        try:
            value, offset = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise _at(text, error.pos, _SYNTAX, reason=_reason(text, error)) from None
        values += value if isinstance(value, list) else [value]
    return values


def _reason(text: str, error: json.JSONDecodeError) -> str:
    found = text[error.pos : error.pos + 1]
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    reason = reason[0].lower() + reason[1:]
    if not found:
        return f"{reason}, but the file ends"
    return reason if error.msg.endswith(" at") else f"{reason}, but found {found!r}"
