"""What stands above the moves: tags, a position, and lines of prose."""

import re
from dataclasses import dataclass, field

from games._i18n import gettext_noop
from games.records._errors import BadRecordPosition, RecordError
from games.records._lines import Line, lines_of
from games.records._position_lines import has_position
from games.records._prose import where_moves_begin, words_of
from games.records._results import claim_in
from games.records._tokens import Kind, Token
from games.rules import Position, PositionError

_START_TAG = re.compile(r"(?:start(?:ing)?_?)?(?:position|fen)|setup", re.IGNORECASE)
# A position in any other tag is the start, unless the tag's name says otherwise.
_OTHER_POSITION = re.compile(r"unused|final|end|current|last|title", re.IGNORECASE)
_TAGS = (Kind.TAG, Kind.POSITION)


@dataclass
class Heading:
    tags: dict[str, str] = field(default_factory=dict)
    prose: list[str] = field(default_factory=list)
    start: Position | None = None

    @property
    def title(self) -> str:
        """Lines that begin with `#` are remarks, unless one comes first."""
        lines = self.prose[:1] + [line for line in self.prose[1:] if not line.startswith("#")]
        return " · ".join(filter(None, (line.lstrip("# ") for line in lines)))

    def add_tag(self, tag: Token) -> None:
        """A position is checked, and kept in its standard form."""
        name, value = tag.text, tag.value
        is_meant = name.upper() == "FEN" or (_START_TAG.fullmatch(name) and value.count("/") > 1)
        if not is_meant and (_OTHER_POSITION.match(name) or not has_position(value)):
            self.tags[name] = value
        elif value.strip():
            try:
                self.start = Position.from_fen(value)
            except PositionError as error:
                raise BadRecordPosition(error) from error
            if self.tags.setdefault("FEN", self.start.fen) != self.start.fen:
                raise RecordError(
                    gettext_noop("The record gives two different starting positions.")
                )


def split_heading(text: str) -> tuple[Heading, list[Line]]:
    """The heading, and the lines of the moves. Tags count wherever they stand."""
    heading, body, has_begun = Heading(), [], False
    for line, later in lines_of(text):
        tokens: list[Token] = []
        for token in line.tokens:
            is_closing = token.text == "Result" and (has_begun or bool(tokens))
            if token.kind in _TAGS and not is_closing:
                heading.add_tag(token)
            else:
                tokens.append(token)
        if not has_begun and _has_words(tokens):
            at = where_moves_begin(line, later, heading.start)
            if at is None and not later and not _is_caption(tokens, heading):
                at = line.start
            has_begun = at is not None
            lead_in = text[tokens[0].start : line.end if at is None else at]
            if prose := (lead_in.rstrip(' \t:=-\u2013\u2014,"') if has_begun else lead_in.strip()):
                heading.prose.append(prose)
            tokens = [token for token in tokens if at is not None and token.start >= at]
        if tokens:
            body.append(line._replace(tokens=tokens))
    return heading, body


def _has_words(tokens: list[Token]) -> bool:
    """A `1` alone on its line is the first move's number."""
    return [word.text for word in words_of(tokens)] not in ([], ["1"])


def _is_caption(tokens: list[Token], heading: Heading) -> bool:
    """Such as "Blue to win", after a position with no moves."""
    return heading.start is not None and len(words_of(tokens)) > 1 and not claim_in(tokens)
