"""A list of moves as people write one, with a heading, numbers, comments, variations, a result."""

import re

from games._i18n import gettext_noop
from games.records._closing import ASIDES, split_closing
from games.records._draft import Draft, Entry
from games.records._errors import BadRecordPosition, RecordError
from games.records._heading import split_heading
from games.records._lines import Line
from games.records._prose import BLUE_OPENINGS, begins_with_move
from games.records._splitting import split
from games.records._tags import with_order_of_play
from games.records._tokens import Kind, Token, tokens_of
from games.records._variations import Item
from games.rules import PositionError, PositionReason

__all__ = ["read", "split"]

# Slashes may part moves, but not as in "/ / e2 e8" or "c3f6 / d5 / e4 e7".
_BROKEN_POSITION = re.compile(r"(?!\d)(?:/.*/|.*/\s*/|[^/]*/\s*\w+\s+/\s+[a-i]\d [a-i]\d\s*$)")
_JSON = re.compile(r'\s*"\w+"\s*:')


def read(text: str) -> Draft:
    heading, body = split_heading(text)
    tags = with_order_of_play(heading.tags)
    tokens = [token for line in body for token in line.tokens]
    if heading.start is None and any(token.kind is Kind.MOVE for token in tokens):
        _refuse_a_fragment(text, body[0], tokens)
    elif heading.start is None:
        _refuse_a_link_or_json(text)
    items, claims = split_closing(text, body, tags)
    settled = next(filter(None, (claim.result(tags) for claim in claims)), None)
    return Draft(
        _entries(items),
        tags,
        heading.title or tags.pop("Title", ""),
        settled,
        unsettled_result="" if settled else next((it.text for it in claims if not it.score), ""),
        is_standard=heading.start is not None or tags.get("Site") == "Wallpass",
    )


def _refuse_a_link_or_json(text: str) -> None:
    for token in tokens_of(text, 0, len(text)):
        if token.kind is Kind.LINK:
            raise RecordError(
                gettext_noop(
                    "That is a link, and links are not followed. Open it, and copy the moves."
                )
            )
        if token.kind is Kind.COMMENT and _JSON.match(token.text):
            raise RecordError(gettext_noop("That JSON has no moves under the key historyCsv."))


def _refuse_a_fragment(text: str, first_line: Line, tokens: list[Token]) -> None:
    if _BROKEN_POSITION.match(text[first_line.start : first_line.end][:200].partition("{")[0]):
        raise BadRecordPosition(PositionError(PositionReason.MALFORMED))
    if begins_with_move(tokens) and (number := _late_start(tokens)):
        raise RecordError(
            gettext_noop(
                "These moves begin at “%(number)s”, not at the first move. Paste the whole game, "
                "or put the position that they start from above them."
            ),
            number=number.text,
        )


def _late_start(tokens: list[Token]) -> Token | None:
    """The first number, if it shows that moves are missing before it."""
    first = next(at for at, token in enumerate(tokens) if token.kind is Kind.MOVE)
    numbers = [token for token in tokens[:first] if token.kind is Kind.NUMBER]
    is_blues = tokens[first].text.lower() in BLUE_OPENINGS
    if numbers:  # "4. c3h" or "1... e8"
        is_first = numbers[-1].is_first_number or (numbers[-1].number <= 1 and is_blues)
        return None if is_first else numbers[-1]
    if first and tokens[first - 1].text.startswith("..") and not is_blues:
        return tokens[first - 1]
    moves = 0
    for token in tokens[first:]:
        if token.kind is Kind.NUMBER:  # "c3h 5. d4v"
            return token if token.number > moves + 1 and not is_blues else None
        moves += token.kind is Kind.MOVE
    return None


def _entries(items: list[Item]) -> list[Entry]:
    """Figures with no dot are a move's number only if they follow on from the last number."""
    entries, number = [Entry()], None
    for place, item in enumerate(items):
        if not isinstance(item, Token):
            entries[-1].variations.append(_entries(item))
        elif _is_number(item, number, is_first=len(entries) == 1, is_last=place + 1 == len(items)):
            number = item.number
        elif item.kind is Kind.MARK:
            entries[-1].mark = entries[-1].mark or item.text
        elif item.kind in ASIDES:
            entries[-1].comments.append(item.text)
        elif item.kind is not Kind.FILLER:
            entries.append(Entry(item.text, item.value))
    return entries


def _is_number(token: Token, last: int | None, *, is_first: bool, is_last: bool) -> bool:
    if token.kind not in (Kind.NUMBER, Kind.WORD) or not token.text.isdecimal():
        return token.kind is Kind.NUMBER
    if is_last or len(token.text) > 4:
        return False
    return is_first or (last is not None and token.number in (last, last + 1))
