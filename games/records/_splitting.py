"""Where one game of a move list ends and the next begins. No rule of play is asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from games.records._lines import Line, lines_of
from games.records._prose import (
    BLUE_OPENINGS,
    GAME_WORDS,
    announces_a_game,
    begins_with_move,
    can_open,
    where_moves_begin,
)
from games.records._results import claim_in, read_claim
from games.records._tokens import Kind, Token

# Some lists give every move the number 1.
_COUNTS_ON = re.compile(r"(?<![\w.])2(?:[.):]|[\s,;]+[a-i])", re.IGNORECASE)
_RULE = re.compile(r"[-=*_]{3,}")
_CLOSING_TAGS = {"result", "ending", "termination"}
# Unnumbered games with no blank line between them are told apart only from this length.
_SHORTEST_LINE = 4


def split(text: str) -> Iterator[str]:
    splitter, start = _Splitter(text), 0
    for line, later in lines_of(text):
        for cut in splitter.cuts_in(line, later):
            yield text[start:cut]
            start = cut
    if text[start:].strip():
        yield text[start:]


@dataclass
class _Game:
    moves: int = 0
    number: int = 0
    # Where each side last went, in the order of play.
    pawns: list[str] = field(default_factory=lambda: ["", ""])
    tags: set[str] = field(default_factory=set)
    position: Token | None = None
    has_title: bool = False
    is_ended: bool = False

    def play(self, move: str, number: Token | None) -> None:
        if len(move) == 2:
            self.pawns[self.moves % 2] = move
        self.moves, self.is_ended = self.moves + 1, False
        self.number = number.number if number else self.number

    def can_go_on_with(self, move: str) -> bool:
        """Whether the pawn to move is near enough to that square."""
        own, other = self.pawns[self.moves % 2], self.pawns[1 - self.moves % 2]
        if len(move) == 3 or not own:
            return True
        steps = _distance(own, move)
        return steps == 1 or (steps == 2 and bool(other) and _distance(own, other) == 1)


@dataclass
class _Gap:
    """What has come since the last move. `start` is where a new game would begin."""

    start: int | None = None
    number: Token | None = None
    is_new_line: bool = False
    # A blank line or a line of prose has come; and prose after a blank line.
    is_apart: bool = False
    has_heading: bool = False
    words: list[Token] = field(default_factory=list)


class _Splitter:
    def __init__(self, text: str) -> None:
        self._counts_on = bool(_COUNTS_ON.search(text))
        self._game, self._gap, self._depth = _Game(), _Gap(), 0

    def cuts_in(self, line: Line, later: Sequence[Line]) -> Iterator[int]:
        gap = self._gap
        gap.is_new_line, gap.is_apart = True, gap.is_apart or line.follows_blank
        self._depth = 0 if line.follows_blank else self._depth
        begin, prose = self._where_moves_begin(line, later), []
        # Tags at the very end have no game to begin.
        rest = (token for it in later for token in it.tokens)
        is_end = len(later) < 2 and all(it.kind is Kind.TAG for it in chain(line.tokens[-1:], rest))
        for token in line.tokens:
            if token.kind in (Kind.TAG, Kind.POSITION):
                if self._is_first_tag(token, line, is_end):
                    yield self._begin_game(token.start)
                self._add_tag(token)
            elif token.kind is Kind.COMMENT:
                if line.follows_blank and self._gap.is_new_line:
                    self._mark_start(token)
            elif begin is not None and token.start >= begin:
                yield from self._word(token)
            elif begin is not None:
                self._heading(token, line)
            else:
                prose.append(token)
        if prose:
            self._prose_line(prose, line, later)
        elif self._gap.words:
            self._game.is_ended |= bool(self._game.moves and claim_in(self._gap.words))
            self._gap.words = []

    def _where_moves_begin(self, line: Line, later: Sequence[Line]) -> int | None:
        game, tokens = self._game, line.tokens
        is_close = game.moves and not (self._gap.is_apart or game.is_ended)
        is_bracketed = self._depth or (game.moves and tokens and tokens[0].kind is Kind.OPEN)
        if is_bracketed or (is_close and begins_with_move(tokens)):
            return line.start
        begin = where_moves_begin(line, later)
        is_talk = game.moves and begin and begin > line.start and not announces_a_game(line, begin)
        return None if is_talk else begin

    def _is_first_tag(self, tag: Token, line: Line, is_end: bool) -> bool:
        game, name = self._game, tag.text.lower()
        if game.moves or (game.tags and game.is_ended):
            is_closing = name in _CLOSING_TAGS - game.tags and not self._gap.is_apart
            return name == "fen" or not (is_closing or is_end)
        if game.position is None or game.position.value == tag.value:
            return False
        # After a position with no moves: the next of a list of positions, or of blocks of tags.
        is_listed = game.position.kind is tag.kind is Kind.POSITION
        return is_listed or (line.follows_blank and name in game.tags)

    def _add_tag(self, tag: Token) -> None:
        game = self._game
        game.tags.add(tag.text.lower())
        game.is_ended |= game.moves > 0
        if tag.text.lower() == "fen":
            game.position, self._gap = tag, _Gap()

    def _mark_start(self, token: Token) -> None:
        if self._gap.start is None:
            self._gap.start = token.start

    def _prose_line(self, tokens: list[Token], line: Line, later: Sequence[Line]) -> None:
        game, gap, first = self._game, self._gap, tokens[0]
        claim = claim_in(tokens) if (game.moves or game.tags) and not game.is_ended else None
        claim = claim if claim and (game.moves or claim.score) else None
        is_over_moves = later and not later[0].follows_blank and begins_with_move(later[0].tokens)
        if len(tokens) == 1 and (first.kind is Kind.NUMBER or first.text == "1"):
            gap.number = first._replace(kind=Kind.NUMBER)
            self._mark_start(first)
        elif claim and (claim.score or not (line.follows_blank and is_over_moves)):
            game.is_ended, gap.start = True, None
        elif len(tokens) == 1 and _RULE.fullmatch(first.text):
            game.is_ended = game.moves > 0
        elif len(tokens) > 1 or not first.text.isdecimal():
            self._heading(first, line)

    def _heading(self, token: Token, line: Line) -> None:
        self._gap.is_apart = True
        self._gap.has_heading |= line.follows_blank or token.text.lower() in GAME_WORDS
        self._game.has_title |= not self._game.moves
        self._mark_start(token)

    def _word(self, token: Token) -> Iterator[int]:
        game, gap = self._game, self._gap
        if token.kind in (Kind.OPEN, Kind.CLOSE):
            self._depth = max(0, self._depth + (1 if token.kind is Kind.OPEN else -1))
        elif self._depth:
            return
        elif token.kind is Kind.NUMBER:
            gap.number = token
            self._mark_start(token)
        elif token.kind is Kind.WORD and token.text[0] in "01*" and read_claim(token.text):
            game.is_ended, self._gap = game.moves > 0, _Gap()
        elif token.kind is not Kind.MOVE:
            gap.words.append(token)
        else:
            move = token.text.lower()
            is_begun = game.moves or (game.position and game.is_ended)
            if is_begun and self._is_first_move(move):
                yield self._begin_game(token.start)
            self._game.play(move, gap.number)
            self._gap = _Gap()

    def _is_first_move(self, move: str) -> bool:
        game, gap = self._game, self._gap
        is_one = gap.number is not None and gap.number.is_first_number
        if game.is_ended:
            return gap.is_new_line or is_one or move in BLUE_OPENINGS
        if gap.number and not is_one:
            return False
        goes_on = game.can_go_on_with(move)
        # The numbers start again. With a move such as "1. e4" that goes on, it is a new page.
        if is_one and game.moves > 1 and (game.number > 1 or gap.is_apart or self._counts_on):
            return can_open(move) or (game.number > 1 and not goes_on)
        if move not in BLUE_OPENINGS:  # "Game 1" above one game, and "Game 2" above this wall
            return gap.has_heading and game.has_title and can_open(move)
        if is_one:  # "1. e2 e8 1. d1" or "1. e2 1. d1", but not "1. e8 1. e2"
            return not goes_on or (game.moves == 1 and game.pawns[0] in {"", *BLUE_OPENINGS})
        is_parted = gap.is_apart or (gap.is_new_line and game.moves >= _SHORTEST_LINE)
        return gap.has_heading or (is_parted and game.moves > 1 and not goes_on)

    def _begin_game(self, start: int) -> int:
        cut = start if self._gap.start is None else self._gap.start
        self._game = _Game(has_title=self._gap.has_heading)
        self._gap, self._depth = _Gap(), 0
        return cut


def _distance(square: str, other: str) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(square, other, strict=True))
