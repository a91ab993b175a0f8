"""Where one game of a move list ends and the next begins. No rule of play is asked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.records._lines import Line, lines_of
from games.records._prose import BLUE_OPENINGS, begins_with_move, can_open, where_moves_begin
from games.records._results import claim_in, read_claim
from games.records._tokens import Kind, Token

# Some lists give every move the number 1.
_COUNTS_ON = re.compile(r"(?<![\w.])2(?:[.):]|[\s,;]+[a-i])", re.IGNORECASE)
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
    has_tags: bool = False
    position: Token | None = None
    is_ended: bool = False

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
    is_apart: bool = False


class _Splitter:
    def __init__(self, text: str) -> None:
        self._counts_on = bool(_COUNTS_ON.search(text))
        self._game, self._gap, self._depth = _Game(), _Gap(), 0

    def cuts_in(self, line: Line, later: Sequence[Line]) -> Iterator[int]:
        game, gap = self._game, self._gap
        gap.is_new_line, gap.is_apart = True, gap.is_apart or line.follows_blank
        self._depth = 0 if line.follows_blank else self._depth
        goes_on = game.moves and not (gap.is_apart or game.is_ended)
        if self._depth or (goes_on and begins_with_move(line.tokens)):
            begin: int | None = line.start
        else:
            begin = where_moves_begin(line, later)
        prose: list[Token] = []
        for token in line.tokens:
            if token.kind in (Kind.TAG, Kind.POSITION):
                yield from self._tag(token, line, later)
            elif token.kind is Kind.COMMENT:
                if gap.start is None and (line.follows_blank or game.is_ended):
                    gap.start = token.start
            elif begin is None or token.start < begin:
                prose.append(token)
                if begin is not None:
                    self._prose(token.start)
            else:
                yield from self._word(token, line)
        if begin is None and prose:
            self._prose_line(prose)
        elif begin is not None:
            self._tail(line)

    def _tag(self, tag: Token, line: Line, later: Sequence[Line]) -> Iterator[int]:
        game, is_position = self._game, tag.text.upper() == "FEN"
        if game.moves or (game.has_tags and game.is_ended):
            is_closing = tag.text.lower() in _CLOSING_TAGS and not self._gap.is_apart
            has_more = any(it.kind is not Kind.TAG for each in [line, *later] for it in each.tokens)
            is_new = is_position or (not is_closing and (has_more or len(later) > 1))
            game.is_ended |= is_closing
        else:
            is_another = is_position and game.position and game.position.value != tag.value
            is_listed = game.position and game.position.kind is tag.kind is Kind.POSITION
            is_new = bool(is_another and (is_listed or self._gap.is_apart))
        if is_new:
            yield self._begin_game(tag.start)
        self._game.has_tags = True
        if is_position:
            self._game.position, self._gap = tag, _Gap()

    def _prose(self, start: int) -> None:
        self._gap.is_apart = True
        self._gap.start = start if self._gap.start is None else self._gap.start

    def _prose_line(self, tokens: list[Token]) -> None:
        game, gap = self._game, self._gap
        if len(tokens) == 1 and (tokens[0].kind is Kind.NUMBER or tokens[0].text == "1"):
            self._number(tokens[0]._replace(kind=Kind.NUMBER))
        elif (game.moves or game.has_tags) and not game.is_ended and claim_in(tokens):
            game.is_ended, gap.start = True, None
        elif not tokens[0].text.isdecimal() or len(tokens) > 1:
            self._prose(tokens[0].start)

    def _tail(self, line: Line) -> None:
        last = max((at for at, it in enumerate(line.tokens) if it.kind is Kind.MOVE), default=0)
        if tail := line.tokens[last + 1 :]:
            self._game.is_ended |= bool(claim_in([it for it in tail if it.kind is not Kind.TAG]))

    def _number(self, number: Token) -> None:
        gap = self._gap
        gap.number, gap.start = number, number.start if gap.start is None else gap.start

    def _word(self, token: Token, line: Line) -> Iterator[int]:
        if token.kind in (Kind.OPEN, Kind.CLOSE):
            self._depth = max(0, self._depth + (1 if token.kind is Kind.OPEN else -1))
        elif self._depth:
            return
        elif token.kind is Kind.NUMBER:
            self._number(token)
        elif token.kind is Kind.WORD and token.text[0] in "01*" and read_claim(token.text):
            self._game.is_ended, self._gap = bool(self._game.moves), _Gap()
        elif token.kind is Kind.MOVE:
            move, number = token.text.lower(), self._gap.number
            if self._game.moves and self._is_first_move(move):
                yield self._begin_game(token.start)
            game = self._game
            if len(move) == 2:
                game.pawns[game.moves % 2] = move
            game.moves, game.is_ended = game.moves + 1, False
            game.number, self._gap = number.number if number else game.number, _Gap()

    def _is_first_move(self, move: str) -> bool:
        game, gap = self._game, self._gap
        is_one = gap.number is not None and gap.number.is_first_number
        if game.is_ended:
            return gap.is_new_line or is_one or move in BLUE_OPENINGS
        if gap.number and not is_one:
            return False
        goes_on = game.can_go_on_with(move)
        if is_one and game.moves > 1 and (game.number > 1 or gap.is_apart or self._counts_on):
            return can_open(move) or (game.number > 1 and not goes_on)
        if move not in BLUE_OPENINGS:
            return False
        if is_one:
            return not goes_on or (game.moves == 1 and game.pawns[0] in BLUE_OPENINGS)
        is_parted = gap.is_apart or (gap.is_new_line and game.moves >= _SHORTEST_LINE)
        return is_parted and game.moves > 1 and not goes_on

    def _begin_game(self, start: int) -> int:
        cut = start if self._gap.start is None else self._gap.start
        self._game, self._gap, self._depth = _Game(), _Gap(), 0
        return cut


def _distance(square: str, other: str) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(square, other, strict=True))
