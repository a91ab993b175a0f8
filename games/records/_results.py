"""A result, in figures or in words."""

import re
from collections.abc import Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from games.records._record import RESULTS
from games.records._tags import side_called
from games.records._tokens import NEAR_MOVE, Kind, Token, tokens_of

_SCORES = {
    "1-0": r"1 ?[-:] ?0",
    "0-1": r"0 ?[-:] ?1",
    "1/2-1/2": r"(?:1/2|0\.5) ?[-:] ?(?:1/2|0\.5)|1/2",
    "*": r"\*",
}
_SCORE = "|".join(_SCORES.values())
_HOW = r"(?: the game)?(?: (?:by|on|in|after|por)(?: [^\W\d]{2,}| \d+(?= \w)){1,3})?"
_DRAW = re.compile(rf"(?:game )?(?:drawn?(?: agreed)?|tablas|empate){_HOW}")
_WINS = "wins|(?<!to )(?<!and )win|won|is the winner|gana|ganó|vence|venceu|ganhou"
_VERDICTS = [
    (re.compile(rf"(?P<name>.*?) ?\b(?:{_WINS}){_HOW}"), True),
    (re.compile(r"(?:(?:winner|ganador|vencedor)(?::| is|)|victory for) (?P<name>.+)"), True),
    (re.compile(rf"(?P<name>.*?) ?\b(?:resigns|resigned|loses|lost|forfeits){_HOW}"), False),
]
# Every result has one of these, and looking for them first saves time on a page of prose.
_TELLING = re.compile(r"[*/]|0|w[io]n|draw|resign|los[et]|forfeit|gan|v[ei]|tablas|empate", re.I)
_LABEL = re.compile(r"^(?:result(?:ado)?\b|game over\b)[\s:=.!-]*")
_BARE = re.compile(
    rf"(?:result:? )?(?:{_SCORE}|winner:? [a-z]+|"
    r"(?:drawn?|[a-z]+ (?:wins|won|resigns|resigned))(?: (?:by|on)(?: [a-z]+){1,2})?)[ .!]*"
)
_CHEER = re.compile(r"(?:\W| gg)+$")
_LONGEST = 120


class Claim(NamedTuple):
    """A score, or words that say who won or lost."""

    text: str
    score: str = ""
    name: str = ""
    has_won: bool = True

    def result(self, tags: Mapping[str, str]) -> str | None:
        """None if there is none, or if the tags do not say who is meant."""
        if self.score:
            return None if self.score == "*" else self.score
        side = side_called(self.name, tags)
        return None if side is None else RESULTS[side if self.has_won else side.other]

    def could_hide_a_move(self, tags: Mapping[str, str], *, among_moves: bool) -> bool:
        """Whether what stands before "wins" could be a mistyped move, as in "e44 Blue wins"."""
        words = self.name.split()
        is_like_a_move = any(map(NEAR_MOVE.fullmatch, words))
        is_phrase = len(words) > 1 and not " ".join(self.text.split()[: len(words)]).istitle()
        is_odd = (is_like_a_move or is_phrase) if among_moves else (is_like_a_move and words[1:])
        return bool(is_odd) and side_called(self.name, tags) is None

    @property
    def is_bare(self) -> bool:
        """As "Blue wins" is, and "Blue wins in 5" or "1-0 is likely" is not."""
        return bool(_BARE.fullmatch(self.text.lower()))


def claim_in(tokens: Sequence[Token]) -> Claim | None:
    """If the tokens are a result and nothing more."""
    if len(tokens) > _LONGEST:
        return None
    words = (token for token in tokens if token.kind not in (Kind.OPEN, Kind.CLOSE, Kind.MARK))
    text = " ".join(token.text for token in dropwhile(_is_lead, words))
    return read_claim(text) if text else None


def _is_lead(token: Token) -> bool:
    """A dash or a move's number may stand before a result."""
    return token.kind is Kind.FILLER or (token.kind is Kind.NUMBER and token.text[-1] in ".)")


def claim_of(text: str) -> Claim | None:
    """In a tag's value or a comment."""
    return claim_in(tokens_of(text, 0, len(text))) if len(text) <= _LONGEST else None


def read_claim(text: str) -> Claim | None:
    if len(text) > _LONGEST or not _TELLING.search(text):
        return None
    words = _LABEL.sub("", " ".join(text.lower().split()).strip(" .!()[]{}"))
    for score, pattern in _SCORES.items():
        if re.fullmatch(rf"(?:{pattern})(?:[ .!].*)?", words):
            return Claim(text, score)
    if scored := re.fullmatch(rf"(.+?)[ .!-]+({_SCORE})", words):
        verdict, figures = _verdict(text, scored[1]), read_claim(scored[2])
        return verdict and figures and verdict._replace(score=figures.score)
    return _verdict(text, words)


def _verdict(text: str, words: str) -> Claim | None:
    if _DRAW.fullmatch(words):
        return Claim(text, RESULTS[None])
    for pattern, has_won in _VERDICTS:
        if found := pattern.fullmatch(_CHEER.sub("", words)):
            return Claim(text, name=found["name"].removeprefix("and "), has_won=has_won)
    return None
