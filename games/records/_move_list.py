"""A list of moves as people write one, with a heading, numbers, comments, variations, a result."""

import re
from bisect import bisect
from itertools import groupby

from games._i18n import gettext_noop
from games.records._draft import Draft, Entry
from games.records._errors import BadRecordPosition, RecordError
from games.records._heading import split_heading
from games.records._lines import Line
from games.records._prose import BLUE_OPENINGS, begins_with_move
from games.records._results import Claim, claim_in, read_claim
from games.records._splitting import split
from games.records._tags import tag_value, with_order_of_play
from games.records._tokens import Kind, Token, tokens_of
from games.records._variations import Item, nest
from games.rules import PositionError, PositionReason

__all__ = ["read", "split"]

# Slashes may part moves, but not like this.
_BROKEN_POSITION = re.compile(r"/.*/|.*/\s*/|[^/]*/\s*\w+\s+/\s+[a-i]\d [a-i]\d\s*$")
_ASIDES = (Kind.COMMENT, Kind.LINK)


def read(text: str) -> Draft:
    heading, body = split_heading(text)
    tags = with_order_of_play(heading.tags)
    tokens = [token for line in body for token in line.tokens]
    if heading.start is None:
        _refuse_what_is_no_game(text, body, tokens)
    items, claims = _take_results(nest(tokens, text), body, tags)
    if tagged := read_claim(_plain(tag_value(tags, "result"))):
        claims.append(tagged)
    settled = next(filter(None, (claim.result(tags) for claim in claims)), None)
    return Draft(
        _entries(items),
        tags,
        heading.title or tags.pop("Title", ""),
        settled,
        unsettled_result="" if settled else next((it.text for it in claims if not it.score), ""),
        is_standard=heading.start is not None or tags.get("Site") == "Wallpass",
    )


def _plain(text: str) -> str:
    return " ".join(token.text for token in tokens_of(text, 0, len(text)))


def _refuse_what_is_no_game(text: str, body: list[Line], tokens: list[Token]) -> None:
    first = next((at for at, token in enumerate(tokens) if token.kind is Kind.MOVE), None)
    if first is None:
        if any(token.kind is Kind.LINK for token in tokens_of(text, 0, len(text))):
            raise RecordError(
                gettext_noop(
                    "That is a link, and links are not followed. Open it, and copy the moves."
                )
            )
        if any(
            token.kind is Kind.COMMENT and re.match(r'\s*"\w+"\s*:', token.text) for token in tokens
        ):
            raise RecordError(gettext_noop("That JSON has no moves under the key historyCsv."))
        return
    if _BROKEN_POSITION.match(text[body[0].start : body[0].end][:200].partition("{")[0]):
        raise BadRecordPosition(PositionError(PositionReason.MALFORMED))
    numbers = [token for token in tokens[:first] if token.kind is Kind.NUMBER]
    if not numbers or numbers[-1].is_first_number or not begins_with_move(tokens):
        return
    if numbers[-1].number > 1 or tokens[first].text.lower() not in BLUE_OPENINGS:
        raise RecordError(
            gettext_noop(
                "These moves begin at “%(number)s”, not at the first move. Paste the whole game, "
                "or put the position that they start from above them."
            ),
            number=numbers[-1].text,
        )


def _take_results(
    items: list[Item], body: list[Line], tags: dict[str, str]
) -> tuple[list[Item], list[Claim]]:
    """Take the results off the end. Prose after one becomes a comment, and other prose stays."""
    starts = [line.start for line in body]
    last_line = max((line.end for line in body if begins_with_move(line.tokens)), default=0)
    end = len(items)
    while end and isinstance(item := items[end - 1], Token):
        if item.kind is Kind.MOVE and item.start < last_line:
            break
        end -= 1
    kept, tail = items[:end], [item for item in items[end:] if isinstance(item, Token)]
    kept += [token for token in tail if token.kind is Kind.MARK and token.start < last_line]
    asides = [token for token in tail if token.kind in _ASIDES]
    tagged = [read_claim(_plain(token.value)) for token in tail if token.kind is Kind.TAG]
    claims = [claim for claim in tagged if claim]
    words = [token for token in tail if token.kind not in (*_ASIDES, Kind.TAG, Kind.MARK)]
    lines = [list(it) for _, it in groupby(words, lambda token: bisect(starts, token.start))]
    is_one_result = len(lines) > 1 and not claim_in(lines[0]) and not claim_in(lines[-1])
    for line in [words] if is_one_result or _is_label(lines) else lines:
        claim = claim_in(line)
        if claim and (line[0].start >= last_line or claim.may_follow_a_move(tags)):
            claims.append(claim)
        elif claims:
            asides.append(Token(Kind.COMMENT, " ".join(token.text for token in line), 0))
        else:
            kept += line
    if not claims and asides and (claim := read_claim(_plain(asides[-1].text))):
        return kept + asides[:-1], [claim]
    return kept + asides, claims


def _is_label(lines: list[list[Token]]) -> bool:
    """As in "Result:", with the figures on the next line."""
    return len(lines) == 2 and lines[0][-1].text.endswith(":")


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
        elif item.kind in _ASIDES:
            entries[-1].comments.append(item.text)
        elif item.kind is not Kind.FILLER:
            entries.append(Entry(item.text, item.value))
    return entries


def _is_number(token: Token, last: int | None, *, is_first: bool, is_last: bool) -> bool:
    if token.kind not in (Kind.NUMBER, Kind.WORD) or not token.text.isdecimal():
        return token.kind is Kind.NUMBER
    if is_last or len(token.text) > 4:
        return False
    return (
        is_first if last is None else token.number == last + 1 or (is_first or token.number == last)
    )
