"""What stands after the last move: a result, and any prose after that."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import groupby

from games.records._lines import Line
from games.records._prose import begins_with_move, words_of
from games.records._results import Claim, claim_in, claim_of
from games.records._tags import tag_value
from games.records._tokens import Kind, Token
from games.records._variations import Item, nest

ASIDES = (Kind.COMMENT, Kind.LINK)
# A result may be given more than once, as in "Red wins" and then "1-0".
_MOST_CLAIMS = 3


def split_closing(
    text: str, body: list[Line], tags: Mapping[str, str]
) -> tuple[list[Item], list[Claim]]:
    """The moves with their notes, and the results. Words that are neither stay, as bad moves."""
    moves_end = max((line.end for line in body if begins_with_move(line.tokens)), default=0)
    items = nest(list(_with_remarks(text, body, moves_end)), text)
    tail: list[Token] = []
    while items and isinstance(last := items[-1], Token):
        if last.kind in (Kind.MOVE, Kind.MARK) and last.start < moves_end:
            break
        tail.append(last)
        items.pop()
    tail.reverse()
    asides = [token for token in tail if token.kind in ASIDES]
    tagged = [token.value for token in tail if token.kind is Kind.TAG] + [tag_value(tags, "result")]
    claims: list[Claim] = []
    for words in _phrases([it for it in tail if it.kind not in (*ASIDES, Kind.TAG)], body):
        claim = claim_in(words) if len(claims) < _MOST_CLAIMS else None
        among_moves = words[0].start < moves_end or words[0].kind is Kind.NUMBER
        if claim and not claim.could_hide_a_move(tags, among_moves=among_moves):
            claims.append(claim)
        elif claims:
            asides.append(Token(Kind.COMMENT, " ".join(token.text for token in words), 0))
        else:
            items += words
    remark = claim_of(asides[-1].text) if asides and not claims and "*" not in tagged else None
    if remark and remark.is_bare:  # "(Blue wins by resignation)"
        claims, asides = [remark], asides[:-1]
    return items + asides, [*claims, *filter(None, map(claim_of, tagged[:_MOST_CLAIMS]))]


def _with_remarks(text: str, body: list[Line], moves_end: int) -> Iterator[Token]:
    """Each line of prose after the result becomes a comment, whatever brackets it has."""
    is_ended = False
    for line in body:
        if is_ended and line.tokens[0].kind is Kind.WORD and not claim_in(line.tokens):
            yield Token(Kind.COMMENT, text[line.start : line.end], line.start)
            continue
        yield from line.tokens
        if line.end >= moves_end and not is_ended:
            words = [word for word in words_of(line.tokens) if word.kind is Kind.WORD]
            is_bracketed = any(token.kind in (Kind.OPEN, Kind.CLOSE) for token in line.tokens)
            is_ended = not is_bracketed and bool(claim_in(words))


def _phrases(words: list[Token], body: list[Line]) -> list[list[Token]]:
    """One for each line, unless a result was wrapped, as "Result:" above "1-0" is."""
    starts = [line.start for line in body]
    lines = [list(it) for _, it in groupby(words, lambda token: bisect(starts, token.start))]
    return [words] if len(lines) > 1 and not claim_in(lines[0]) and claim_in(words) else lines
