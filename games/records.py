"""Game records: reading what people paste or save, and writing the standard form.

>>> read_record("1. E2 e8 2. he3").moves
('e2', 'e8', 'e3h')
>>> write_record(Record(("e2", "e8", "e3h"), result="1-0"))
'1. e2 e8\\n2. e3h\\n1-0\\n'
>>> read_record("c3f6 / d5 / e4 e7 / 8 9 / 2").start.turn.name
'ORANGE'
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import chardet

from games._i18n import gettext_noop
from games._position_lines import has_position, is_wrapped, split_position
from games._text import INVISIBLE, quotable
from games.rules import MoveError, Position, PositionError, PositionReason, Side, parse_move

__all__ = [
    "RESULTS",
    "BadRecordMove",
    "BadRecordPosition",
    "Record",
    "RecordError",
    "read_record",
    "write_record",
]

# How a record writes each winner; None is a draw.
RESULTS: Mapping[Side | None, str] = {Side.BLUE: "1-0", Side.ORANGE: "0-1", None: "1/2-1/2"}

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_TAG = re.compile(r'\s*\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
_TAG_NAME = re.compile(r"\w+")
_SEPARATORS = re.compile(r'[\s,;"]+')
_MOVE_NUMBER = re.compile(r"\d{1,4}(?:\.+|\))")
_ELLIPSIS = re.compile(r"\.{2,}")
# A move with a slip in it, or moves run together. An ordinal such as "1st" is neither.
_NEAR_MOVE = re.compile(r"(?:[a-z]{1,2}\d{1,2})+[a-z]{0,2}|\d(?!st|nd|rd|th)[a-z]{1,2}")
_PUNCTUATION = re.compile(r"[\W_]+")
_FIRST_NUMBER = re.compile(r"\s*1[.)](?!\d)")
_LATER_NUMBER = re.compile(r"\s*(?:2[.)]|1\. ?\.\.)")
_CODE_FENCE = re.compile(r"```(?:text|txt|pgn|fen|csv)?")
_RESULT_LABEL = re.compile(r"^\W*result:?")
_LOOKALIKES = str.maketrans("\u2010\u2013\u2014\u2212\u2044\u201c\u201d", '----/""')
_HOW = r"(?: (?:by|on) [a-z]{3,}(?: [a-z]{3,})?)?"
_RESULT_PATTERNS = {
    "1-0": rf"1 ?[-:] ?0|winner:? blue|(?:blue (?:wins|won)|orange resign(?:s|ed)){_HOW}",
    "0-1": rf"0 ?[-:] ?1|winner:? orange|(?:orange (?:wins|won)|blue resign(?:s|ed)){_HOW}",
    "1/2-1/2": rf"(?:1/2|0\.5) ?[-:] ?(?:1/2|0\.5)|1/2|drawn?{_HOW}",
    "*": r"\*",
}
_VERSUS = {"vs", "versus"}
_POSITION_TAGS = {"POSITION", "SETUP"}


@dataclass(frozen=True)
class Record:
    """Moves in standard spelling. `result` is `1-0`, `0-1`, `1/2-1/2` or, if unknown, None."""

    moves: tuple[str, ...]
    tags: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    result: str | None = None

    @property
    def start(self) -> Position | None:
        """The position in the tag `FEN`; None if the game begins in the usual way."""
        start = Position.from_fen(self.tags["FEN"]) if self.tags.get("FEN") else None
        return None if start == Position() else start


class RecordError(ValueError):
    """A record that cannot be read. `template % params` is the sentence, in English."""

    def __init__(self, template: str, **params: str | int) -> None:
        super().__init__(template % params)
        self.template = template
        self.params = params


class BadRecordMove(RecordError):
    """A move of a record is malformed or illegal. `number` counts both sides' moves from 1.

    `side` is whose move it is, and `pair` its number in the standard form.
    """

    def __init__(self, number: int, text: str, error: MoveError, first: Side = Side.BLUE) -> None:
        super().__init__(
            gettext_noop("Move %(number)s, “%(text)s”: %(rule)s"),
            number=number,
            text=quotable(text),
            rule=error.reason.sentence,
        )
        self.number = number
        self.text = text
        self.reason = error.reason
        self.pair, self.side = (number + first + 1) // 2, Side((number + first - 1) % 2)


class BadRecordPosition(RecordError):
    """A record's starting position is malformed or impossible."""

    def __init__(self, error: PositionError) -> None:
        super().__init__(error.template, **error.params)
        self.reason = error.reason


def read_record(source: str | bytes) -> Record:
    """Read a record and check each move against the rules. A bad move is never skipped."""
    text = _decode(source) if isinstance(source, bytes) else source
    text = _CODE_FENCE.sub(" ", text.translate(INVISIBLE))
    title, tags, body = _split_heading(_lines(text))
    words, result = _split_result(_words(" ".join(body)))
    position, moves = Record((), tags).start or Position(), []
    for number, word in enumerate(words, start=1):
        try:
            position = position.play(word)
        except MoveError as error:
            if number == 1 and words.count("/") > 1:
                raise BadRecordPosition(PositionError(PositionReason.MALFORMED)) from error
            raise BadRecordMove(number, word, error, position.first) from error
        moves.append(parse_move(word))
    title = title or tags.pop("Title", "")
    result = result or _split_result(_words(tags.get("Result", "")))[1]
    return Record(tuple(moves), tags, title, result)


def write_record(record: Record) -> str:
    """The standard form: tags, numbered pairs of moves, the result. A title becomes a tag."""
    tags = {"Title": record.title, **record.tags} if record.title else record.tags
    lines = [_write_tag(name, value) for name, value in tags.items()]
    if lines:
        lines.append("")
    moves, first_pair = record.moves, 1
    if moves and (start := record.start) and start.turn is Side.ORANGE:
        lines.append(f"1... {moves[0]}")
        moves, first_pair = moves[1:], 2
    for number, ply in enumerate(range(0, len(moves), 2), first_pair):
        lines.append(f"{number}. {' '.join(moves[ply : ply + 2])}")
    if record.result:
        lines.append(record.result)
    return "".join(f"{line}\n" for line in lines)


def _write_tag(name: str, value: str) -> str:
    if not _TAG_NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a tag")
    escaped = " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _decode(data: bytes) -> str:
    # chardet needs ten bytes to know UTF-16 without a byte-order mark, and "e2" has only four.
    encoding = chardet.detect(data * 3, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise RecordError(gettext_noop("That file is not plain text."))
    return data.decode(encoding, errors="replace")


def _split_heading(lines: list[str]) -> tuple[str, dict[str, str], list[str]]:
    """Take the tags, a position, one title line and any `#` comments off the top."""
    title = ""
    tags: dict[str, str] = {}
    for index, line in enumerate(lines):
        start = 0
        while tag := _TAG.match(line, start):
            _add_tag(tags, tag[1], re.sub(r"\\(.)", r"\1", tag[2]))
            start = tag.end()
        rest = _take_position(line[start:], tags)
        if not _words(rest):
            continue
        is_last = index + 1 == len(lines)
        is_comment = rest.lstrip().startswith("#")
        if is_last or (title and not is_comment) or not _is_prose(rest, lines[index + 1]):
            return title, tags, [rest, *lines[index + 1 :]]
        title = title or rest.strip().lstrip("# ")
    return title, tags, []


def _add_tag(tags: dict[str, str], name: str, value: str) -> None:
    """A position is checked, and kept in its standard form."""
    if name.upper() != "FEN" and not (name.upper() in _POSITION_TAGS and has_position(value)):
        tags[name] = value
        return
    if not value.strip():
        return
    try:
        fen = Position.from_fen(value).fen
    except PositionError as error:
        raise BadRecordPosition(error) from error
    if tags.get("FEN", fen) != fen:
        raise RecordError(gettext_noop("The record gives two different starting positions."))
    tags["FEN"] = fen


def _take_position(line: str, tags: dict[str, str]) -> str:
    """A position string at the start of a line becomes a tag. Returns the rest of the line."""
    if (found := split_position(_plain(line))) is None:
        return line
    _add_tag(tags, "FEN", found[0])
    return found[1]


def _lines(text: str) -> list[str]:
    """Those that are not blank, with a position string that was wrapped made whole again."""
    lines: list[str] = []
    for line in filter(str.strip, text.splitlines()):
        is_rest = lines and is_wrapped(_plain(lines[-1]), _plain(line))
        lines.append(f"{lines.pop()} {line}" if is_rest else line)
    return lines


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def _is_prose(line: str, next_line: str) -> bool:
    """In doubt a line counts as moves, so that a bad one is reported."""
    words = [_PUNCTUATION.sub("", word).lower() for word in _words(line)]
    near_moves = sum(bool(_NEAR_MOVE.fullmatch(word)) for word in words)
    if _FIRST_NUMBER.match(next_line) and not _LATER_NUMBER.match(next_line):
        # The numbering starts below, so even "B2 league" or "1. Round" is a title.
        return near_moves < len(words) and sum(map(_is_move, words)) < 2
    if _VERSUS.intersection(words[1:-1]) and not any(map(_is_move, words)):
        return True
    if _is_move(words[0]) or _FIRST_NUMBER.match(line):
        return False
    return 2 * near_moves < len(words)


def _is_move(word: str) -> bool:
    try:
        parse_move(word)
    except MoveError:
        return False
    return True


def _words(text: str) -> list[str]:
    """The words of some text, less move numbers."""
    words = []
    for word in _SEPARATORS.split(_plain(text)):
        number = None if word.startswith("0.5") else _MOVE_NUMBER.match(word)
        if (word := word[number.end() :] if number else word) and not _ELLIPSIS.fullmatch(word):
            words.append(word)
    return words


def _split_result(words: list[str]) -> tuple[list[str], str | None]:
    """Take a result, in figures or in words, off the end."""
    for start in range(max(0, len(words) - 6), len(words)):
        tail = _RESULT_LABEL.sub("", " ".join(words[start:]).lower()).strip(" .!()[]{}")
        for result, pattern in _RESULT_PATTERNS.items():
            if re.fullmatch(pattern, tail):
                return words[:start], None if result == "*" else result
    return words, None
