"""From a text or a file to its records: which format it is in, and under which convention."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Protocol

import chardet

from games._i18n import gettext_noop
from games._text import without_invisible
from games.records import _barricade, _move_list, _qf, _qtp
from games.records._checking import check
from games.records._draft import Draft
from games.records._errors import AmbiguousRecord, BadRecordMove, RecordError, SeveralGames
from games.records._record import Convention, Record

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CODE_FENCE = re.compile(r"```(?:text|txt|pgn|fen|csv|json)?")
# A line that begins with a move or a position tag. Another format's words are then only quoted.
_MOVE_LIST = re.compile(
    r"^[ \t]*+(?:\d++[.)]*+[ \t]*+)?(?:[hv]?[a-i][1-9][hv]?\b|\[FEN )", re.MULTILINE | re.IGNORECASE
)
_OTHER_FORMAT = re.compile(
    r'^[ \t]*+(?:play(?:move|wall) [bw]\w* [a-i]\d|(?:\{[^{}\n]*)?"historyCsv")', re.MULTILINE
)
# How much further another convention must get for its bad move to be the one that is reported.
_CONVINCING_MOVES = 6


class _Format(Protocol):
    def split(self, text: str) -> Iterator[str]:
        """The text of each game; nothing if the text is in another format."""

    def read(self, text: str) -> Draft:
        """One of those games."""


_FORMATS: list[_Format] = [_barricade, _qtp, _qf]


def read_record(source: str | bytes, convention: Convention | None = None) -> Record:
    """Read one game and check each move against the rules. A bad move is never skipped.

    Unless a `convention` is given, the standard one stands if the moves are legal under it.
    Otherwise another is used, if they are legal under that one alone.
    """
    return _choose(_only_draft(source), convention)


def read_records(source: str | bytes, convention: Convention | None = None) -> list[Record]:
    """Every game of a text, each read as by `read_record`."""
    reader, parts = _games_in(source)
    texts, records = list(parts), []
    for number, text in enumerate(texts, 1):
        try:
            records.append(_choose(reader.read(text), convention))
        except RecordError as error:
            error.game = number if len(texts) > 1 else None
            raise
    return records


def split_records(source: str | bytes) -> Iterator[str]:
    """The text of each game, unchecked, for reading them one by one."""
    return _games_in(source)[1]


def readings_of(source: str | bytes) -> list[Record]:
    """The different legal readings of one game, the standard one first."""
    return _readings(_only_draft(source))[0]


def text_of(source: str | bytes) -> str:
    """A file's or a paste's text, with plain line breaks and nothing invisible."""
    text = _decode(source) if isinstance(source, bytes) else source
    return "\n".join(_CODE_FENCE.sub(" ", without_invisible(text)).splitlines())


def _games_in(source: str | bytes) -> tuple[_Format, Iterator[str]]:
    text = text_of(source)
    is_list = _MOVE_LIST.search(text)
    if is_list and _OTHER_FORMAT.search(text):
        raise RecordError(gettext_noop("That text mixes two formats. Import each by itself."))
    for reader in [] if is_list else _FORMATS:
        parts = reader.split(text)
        if first := next(parts, None):
            return reader, chain([first], parts)
    return _move_list, _move_list.split(text)


def _decode(data: bytes) -> str:
    # chardet needs ten bytes to know UTF-16 without a byte-order mark, and "e2" has only four.
    sample = data * 3
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) or 1)
    if found["encoding"] is None:
        raise RecordError(gettext_noop("That file is not plain text."))
    return data.decode(found["encoding"], errors="replace")


def _only_draft(source: str | bytes) -> Draft:
    reader, parts = _games_in(source)
    text = next(parts, "")
    if others := sum(1 for _ in parts):
        raise SeveralGames(others + 1)
    return reader.read(text)


def _choose(draft: Draft, convention: Convention | None) -> Record:
    if draft.is_standard:
        return check(draft, Convention.STANDARD)
    if convention:
        return check(draft, Convention(convention))
    try:
        return check(draft, Convention.STANDARD)
    except BadRecordMove as error:
        readings, errors = _readings(draft)
        if len(readings) == 1:
            return readings[0]
        if readings:
            raise AmbiguousRecord from error
        turned = errors[Convention.FIRST_ON_E9]
        if isinstance(turned, BadRecordMove) and turned.number >= error.number + _CONVINCING_MOVES:
            raise turned from None
        raise


def _readings(draft: Draft) -> tuple[list[Record], dict[Convention, RecordError]]:
    readings: list[Record] = []
    errors = {}
    for convention in [Convention.STANDARD] if draft.is_standard else Convention:
        try:
            if (record := check(draft, convention)) not in readings:
                readings.append(record)
        except RecordError as error:
            errors[convention] = error
    return readings, errors
