"""The words of one line of a move list. Every pattern here takes time in step with its text."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

LOOKALIKES = str.maketrans("\u2010\u2011\u2013\u2014\u2212\u2044", "-----/")
# Before Python 3.11.5 a possessive repeat of a group can match wrongly, so these are atomic.
TAG = r'\[\s*\w+\s+(?:"(?>(?:[^"\\\n]++|\\.)*)"|“[^“”\n]*+”)\s*\]'
COMMENT = r"\{(?>(?:[^{}\\]++|\\[\s\S])*)\}"

_BREAKS = r'\s,;"“”(){}\uff0c\uff1b\u3001'
_ADDRESS = rf"[^{_BREAKS}:]*+://|www\.|[\w.-]++:\d++/|[\w-]++(?>(?:\.[\w-]++)+)(?<=[a-z]{{2}})/"
_TOKEN = re.compile(
    rf"(?P<tag>{TAG})|(?P<comment>{COMMENT})|(?P<number>\d{{1,4}}\))|(?P<bracket>[(){{}}])"
    rf"|(?P<link>(?:{_ADDRESS})\S*)|[^\W\d]++[:=](?!//)|(?>(?:[^{_BREAKS}\\]++|\\[{{}}]?)+)"
)
_NUMBER = re.compile(r"\d{1,4}(?:\.++|[):])(?!\d)")
_SQUARE = "[a-i][1-9]"
_SUFFIXED = re.compile(rf"{_SQUARE}(?:[hv](?![1-9]))?", re.IGNORECASE | re.ASCII)
_PREFIXED = re.compile(rf"[hv]?{_SQUARE}", re.IGNORECASE | re.ASCII)
_MARK = re.compile(r"[!?]+|\$\d{1,3}")
_NUMBERED_MARKS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
# Dashes, bullets, rules, and the signs of who stands better.
_FILLER = re.compile(r"[-/|>+=_\u2022\u2192\u00b1\u2213\u221e\[\]']+|\.{2,}|\*{3,}")
# A move with a slip in it. An ordinal such as "1st" is none.
NEAR_MOVE = re.compile(r"(?>(?:[a-z]{1,2}\d{1,2})+)[a-z]{0,2}|\d(?!st|nd|rd|th)[a-z]{1,2}")
# Quotes, a list's brackets, emphasis, a full stop, and the signs of a win.
_WRAPPING = "'`\u2018\u2019[]*_.#+"
_LONGEST_CACHED = 12


class Kind(Enum):
    MOVE = auto()
    NUMBER = auto()
    MARK = auto()
    FILLER = auto()
    COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()
    TAG = auto()
    POSITION = auto()
    LINK = auto()
    WORD = auto()


class Token(NamedTuple):
    """`value` is a tag's value, or the move if a run of moves has each wall's orientation first."""

    kind: Kind
    text: str
    start: int
    value: str = ""

    @property
    def number(self) -> int:
        return int(self.text.rstrip(".):"))

    @property
    def is_first_number(self) -> bool:
        """`1.` is, and `1...` is not."""
        return self.kind is Kind.NUMBER and self.number <= 1 and not self.text.endswith("..")


_Part = tuple[Kind, str, str]


def tokens_of(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    depth = 0
    for found in _TOKEN.finditer(text, start, end):
        word, at, group = found[0], found.start(), found.lastgroup
        if group is None:
            parts = _cached_parts(word) if len(word) <= _LONGEST_CACHED else _parts(word)
            for kind, part, value in parts:
                _append(tokens, Token(kind, part, at, value))
        elif group == "tag":
            name, quoted = word[1:-1].strip().split(maxsplit=1)
            tokens.append(Token(Kind.TAG, name, at, re.sub(r"\\(.)", r"\1", quoted[1:-1])))
        elif group == "comment":
            tokens.append(Token(Kind.COMMENT, re.sub(r"\\([{}\\])", r"\1", word[1:-1]), at))
        elif group == "number" and depth:  # as in "(round 2)"
            depth -= 1
            tokens += [Token(Kind.WORD, word[:-1], at), Token(Kind.CLOSE, ")", found.end() - 1)]
        elif group == "bracket":
            depth = max(0, depth + (word == "(") - (word == ")"))
            tokens.append(Token({"(": Kind.OPEN, ")": Kind.CLOSE}.get(word, Kind.WORD), word, at))
        else:
            tokens.append(Token(Kind.NUMBER if group == "number" else Kind.LINK, word, at))
    return tokens


def _append(tokens: list[Token], token: Token) -> None:
    """Some numbers are known only by what stands beside them."""
    last = tokens[-1] if tokens else token
    if token.kind is Kind.NUMBER and last.text.lower() in ("move", "turn"):  # "Move 4:"
        token = Token(Kind.NUMBER, f"{token.number}.", tokens.pop().start)
    elif token.kind is Kind.MOVE and len(tokens) == 2 and last.text == "-":  # "4 - c3h"
        tokens[0] = _as_number(tokens[0])
    elif tokens and (token.kind is Kind.MOVE or token.text == "|"):  # "4 c3h"
        tokens[-1] = _as_number(last)
    elif token.kind is Kind.FILLER and last.kind is Kind.NUMBER and token.text[0] in ".-":
        tokens[-1] = last._replace(text=f"{last.number}...")  # "1. ..." or "1. -"
    tokens.append(token)


def _as_number(token: Token) -> Token:
    figures = token.text.removeprefix("#")
    is_number = token.kind is Kind.WORD and figures.isdecimal() and len(figures) <= 4
    return Token(Kind.NUMBER, figures, token.start) if is_number else token


def _parts(chunk: str) -> list[_Part]:
    """What stands between two separators: a word, or a number, moves and marks run together."""
    word = unicodedata.normalize("NFKC", chunk).translate(LOOKALIKES)
    if _FILLER.fullmatch(word):
        return [(Kind.FILLER, word, "")]
    parts: list[_Part] = []
    rest = word.lstrip("*_[")
    if number := _NUMBER.match(rest):
        parts.append((Kind.NUMBER, number[0], ""))
        rest = rest[number.end() :].lstrip("*_")
    moves = _moves(rest) if rest or not number else []
    if moves is None:
        return [*parts, (Kind.WORD, rest if number else word, "")]
    return parts + moves


_cached_parts = lru_cache(maxsize=4096)(_parts)


def _moves(word: str) -> list[_Part] | None:
    """None unless the whole word is moves, with marks after them and slashes between."""
    parts: list[_Part] = []
    for piece in re.split(r"[/|]|([!?]+|\$\d{1,3})", word):
        if piece and _MARK.fullmatch(piece):
            mark = _NUMBERED_MARKS.get(piece, "") if piece[0] == "$" else piece[:2]
            parts.append((Kind.MARK, mark, ""))
        elif run := (piece or "").strip(_WRAPPING):
            suffixed, prefixed = (_split(run, pattern) for pattern in (_SUFFIXED, _PREFIXED))
            if not (suffixed or prefixed):
                return None
            spellings = zip(suffixed or prefixed, prefixed or suffixed, strict=True)
            parts += [(Kind.MOVE, move, respelled) for move, respelled in spellings]
    return parts or None


def _split(run: str, move: re.Pattern[str]) -> list[str]:
    moves = move.findall(run)
    return moves if sum(map(len, moves)) == len(run) else []
