"""A move list as lines of tokens. A comment or a position that runs on stays in its first line."""

import re
from collections.abc import Iterator
from itertools import islice, tee
from typing import NamedTuple

from games._i18n import gettext_noop
from games.records._errors import RecordError
from games.records._position_lines import find_position, is_wrapped
from games.records._tokens import COMMENT, TAG, Kind, Token, tokens_of

_LINE = re.compile(rf"(?=\S)(?>(?:[^\n\[{{\\]++|{TAG}|{COMMENT}|\\.|.)+)")
_LEADING_TAGS = re.compile(rf"(?>(?:\s*{TAG})*)")
_LOOKAHEAD = 8
_OF_A_GAME = (Kind.MOVE, Kind.TAG, Kind.POSITION)
# Some other kind of document is not worth reading to its end.
_MOST_IDLE_WORDS = 2000


class Line(NamedTuple):
    start: int
    end: int
    tokens: list[Token]
    follows_blank: bool


def lines_of(text: str) -> Iterator[tuple[Line, list[Line]]]:
    """Each line that is not blank, with the next few."""
    source, ahead = tee(_lines(text))
    window = list(islice(ahead, _LOOKAHEAD))
    for line in source:
        window = [*window[1:], *islice(ahead, 1)]
        yield line, window


def _lines(text: str) -> Iterator[Line]:
    before = idle = 0
    for start, end in _spans(text):
        tokens = _tokens(text, start, end)
        idle += not tokens
        for token in tokens:
            idle = 0 if token.kind in _OF_A_GAME else idle + 1
            if idle > _MOST_IDLE_WORDS:
                break
        if idle > _MOST_IDLE_WORDS:
            raise RecordError(
                gettext_noop("That text has over %(limit)s words in a row with no move."),
                limit=_MOST_IDLE_WORDS,
            )
        yield Line(start, end, tokens, text.count("\n", before, start) > 1)
        before = end


def _spans(text: str) -> Iterator[tuple[int, int]]:
    held: tuple[int, int] | None = None
    for found in _LINE.finditer(text):
        if held and is_wrapped(text[held[0] : held[1]], found[0]):
            held = held[0], found.end()
            continue
        if held:
            yield held
        held = found.span()
    if held:
        yield held


def _tokens(text: str, start: int, end: int) -> list[Token]:
    """A position string may begin the line, or follow its tags."""
    tags = _LEADING_TAGS.match(text, start, end)
    rest = tags.end() if tags else start
    if (found := find_position(text[rest:end])) is None:
        return tokens_of(text, start, end)
    fen, length = found
    position = Token(Kind.POSITION, "FEN", rest, fen)
    return [*tokens_of(text, start, rest), position, *tokens_of(text, rest + length, end)]
