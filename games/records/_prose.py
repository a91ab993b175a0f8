"""Telling a line of moves from a line of prose, and finding the moves after a lead-in."""

import re
from collections.abc import Sequence
from itertools import accumulate, takewhile

from games.records._lines import Line
from games.records._results import claim_in
from games.records._tokens import NEAR_MOVE, Kind, Token
from games.rules import MoveError, Position

BLUE_OPENINGS = {"d1", "e2", "f1"}
GAME_WORDS = {"game", "partida", "jogo"}
_OPENINGS = BLUE_OPENINGS | {"d9", "e8", "f9"}
_PUNCTUATION = re.compile(r"[\W_]+")
_WORDS = (Kind.MOVE, Kind.WORD, Kind.LINK)
_MOVES_TRIED = 12
_SHORTEST_GAME = 4


def can_open(move: str) -> bool:
    """Whether it can be a game's first move, under any convention."""
    return len(move) == 3 or move.lower() in _OPENINGS


def is_near_move(token: Token) -> bool:
    if token.kind is not Kind.WORD:
        return token.kind is Kind.MOVE
    return bool(NEAR_MOVE.fullmatch(_PUNCTUATION.sub("", token.text).lower()))


def words_of(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind in _WORDS]


def where_moves_begin(
    line: Line, later: Sequence[Line], start: Position | None = None
) -> int | None:
    """An offset in the text, or None for prose. In doubt it is moves, so a bad one is reported."""
    tokens = _less_result([it for it in line.tokens if it.kind not in (Kind.TAG, Kind.POSITION)])
    tokens = tokens if begins_with_move(tokens) else _less_brackets(tokens)
    words = words_of(tokens)
    moves = sum(word.kind is Kind.MOVE for word in words)
    if moves == len(words):
        return line.start if words else None
    if moves == 0 and not any(map(is_near_move, words)) and not tokens[0].is_first_number:
        return None
    below = next((it for it in later if begins_with_move(it.tokens)), None)
    is_numbered = any(token.is_first_number for token in tokens[: tokens.index(words[0]) + 1])
    if _is_numbered(below) and moves < 2 and not (is_numbered and words[0].kind is Kind.MOVE):
        return None  # The numbering starts below, so even "B2 league" or "1. Round" is a title.
    if words[0].kind is Kind.MOVE or is_numbered:
        return line.start
    if not moves and {"vs", "vs.", "versus"} & {word.text.lower() for word in words[1:-1]}:
        return None  # "p1 vs p2"
    if not words[0].text.startswith("#") and (run := _run_after_lead_in(tokens)):
        is_introduced = _is_introduced(tokens, len(tokens) - len(run))
        return run[0].start if _is_the_game(run, is_introduced, below, start) else None
    is_opened_below = below and words_of(below.tokens)[0].text.lower() in BLUE_OPENINGS
    if is_opened_below and moves < 2 and re.fullmatch(r"[A-Z][a-z]{2,}:?", words[0].text):
        return None  # "Group B2"
    return None if 2 * sum(map(is_near_move, words)) < len(words) else line.start


def announces_a_game(line: Line, begin: int) -> bool:
    """After a game, "Game 2: e2 e8" is another one, but "Better was a3h" is talk about it."""
    first = next(at for at, token in enumerate(line.tokens) if token.start >= begin)
    moves = [token.text.lower() for token in line.tokens[first:] if token.kind is Kind.MOVE]
    if line.tokens[first].is_first_number:
        return True
    return len(moves) > 1 and (moves[0] in BLUE_OPENINGS or _is_introduced(line.tokens, first))


def begins_with_move(tokens: Sequence[Token]) -> bool:
    first = next((token for token in tokens if token.kind in _WORDS), None)
    return first is not None and first.kind is Kind.MOVE


def _is_numbered(line: Line | None) -> bool:
    before = takewhile(lambda token: token.kind not in _WORDS, line.tokens if line else ())
    return any(token.is_first_number for token in before)


def _less_result(tokens: list[Token]) -> list[Token]:
    """Without the words, such as "Red wins", that follow the last move."""
    last = max((at for at, token in enumerate(tokens) if token.kind is Kind.MOVE), default=None)
    if last is None or last + 1 == len(tokens):
        return tokens
    tail = [token for token in tokens[last + 1 :] if token.kind is not Kind.COMMENT]
    return tokens[: last + 1] if claim_in(tail) else tokens


def _less_brackets(tokens: list[Token]) -> list[Token]:
    """Moves in brackets, as in "Opening: Standard (e2 e8)", are never the game's."""
    depths = list(accumulate((it.kind is Kind.OPEN) - (it.kind is Kind.CLOSE) for it in tokens))
    outside = [it for it, depth in zip(tokens, depths, strict=True) if depth <= 0]
    outside = [token for token in outside if token.kind is not Kind.CLOSE]
    return outside if words_of(outside) and depths[-1] <= 0 else tokens


def _run_after_lead_in(tokens: list[Token]) -> list[Token]:
    """The rest of the line, from the first two moves in a row or else from a last single one."""
    places = [at for at, token in enumerate(tokens) if token.kind in _WORDS]
    is_move = [tokens[at].kind is Kind.MOVE for at in places] + [True]
    first = next((at for n, at in enumerate(places) if is_move[n] and is_move[n + 1]), 0)
    while first and not tokens[first - 1].text.endswith(":"):
        before = tokens[first - 1]
        is_games = tokens[first - 2].text.lower() in GAME_WORDS  # "Game 3. e2"
        is_late = before.text.endswith((".", ")")) and not is_games
        is_number = before.kind is Kind.NUMBER and (before.number == 1 or is_late)
        if not (is_number or is_near_move(before) or before.kind is Kind.MARK):
            break
        first -= 1
    # A single word before the moves could be a mistyped one.
    count = sum(token.kind in (*_WORDS, Kind.NUMBER) for token in tokens[:first])
    is_lead_in = words_of(tokens[:first]) and (_is_introduced(tokens, first) or count > 1)
    return tokens[first:] if is_lead_in else []


def _is_introduced(tokens: list[Token], first: int) -> bool:
    return (
        tokens[first - 1].text.endswith((":", "=", "-", "!", ">", "\u2192"))
        or tokens[first].kind is Kind.NUMBER
    )


def _is_the_game(
    run: list[Token], is_introduced: bool, below: Line | None, start: Position | None
) -> bool:
    """Whether moves in a line of prose begin the game, or are only talked about."""
    words = words_of(run)
    moves = [word.text.lower() for word in takewhile(is_near_move, words)]
    if below is None:
        return is_introduced or 2 * sum(map(is_near_move, words)) > len(words)
    following = [it.text.lower() for it in below.tokens if it.kind is Kind.MOVE][:_MOVES_TRIED]
    goes_on = _is_legal(moves + following, start)
    if following[: len(moves)] == moves and (_is_numbered(below) or not goes_on):
        return False  # "The opening e2 e8", and then the game from e2
    if _is_numbered(below) and len(moves) < _SHORTEST_GAME and not run[0].is_first_number:
        return False  # "A trap: c3h f6h", and then "1. e2"
    could_open = is_introduced or start is not None or can_open(moves[0])
    if len(moves) == 1:  # "My game: e2" above "e8", but not "A trap after e3h" above "e2"
        is_joined = (
            (is_introduced or moves[0] in BLUE_OPENINGS) and goes_on and not below.follows_blank
        )
        return is_joined or (could_open and not _is_legal(following, start))
    if len(moves) == len(words):
        return could_open
    # Words follow the moves. That is refused, unless the next line plainly opens the game.
    return is_introduced or (could_open and following[0] not in BLUE_OPENINGS)


def _is_legal(moves: list[str], start: Position | None) -> bool:
    try:
        Position.after(moves, start)
    except MoveError:
        return False
    return True
