"""Whether a position is a tactic, and Master's answer to each move in it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from games.analysis import Search
from games.analysis.routes import gain, is_wall, wall_gains
from games.rules import Position
from games.tactics._difficulty import first_rating
from games.tactics._ideas import Idea, ideas_of
from games.tactics._race import is_plain_race, onward_steps
from games.tactics._tactic import Answer, Tactic

if TYPE_CHECKING:
    from games.engine.master import SearchResult

# Each search begins afresh, and most proofs are small, so a larger one is tried only in need.
_BUDGETS = (300, 4_000, 50_000, 500_000)
# Master goes on past a proof, for a quicker win or a longer defence, only if it has room.
_THOROUGH = _BUDGETS[2:]
# With no proof from the largest search, a move is clearly lost if the rival scores this much.
CLEARLY_LOST = 1000
# More moves than this are not worth a search of that size each.
_MOST_UNPROVEN = 8
MAX_TURNS = 8
REFUTATION_PLIES = 3
# A side with a wall to spare may win with almost any. The rest are judged when they are played.
_STORED_WINS = 8
_PLAYOUT_PLIES, _NATURAL_MOVES = 80, 4


class Flaw(StrEnum):
    UNPROVEN = "no proven win"
    OBVIOUS = "won by the next step"
    NOT_ALONE = "another move is not clearly lost"
    TOO_LONG = "too long"
    NO_IDEA = "no idea to name"


def prove(search: Search, moves: Sequence[str], start: Position | None = None) -> Tactic | Flaw:
    """The tactic in the position that `moves` lead to from `start`, or why there is none."""
    position = Position.after(moves, start)
    if position.is_over:
        return Flaw.UNPROVEN
    found = _settle(search, position, _THOROUGH)
    if (found.proven_plies or 0) <= 0:
        return Flaw.UNPROVEN
    if found.move in onward_steps(position) or len(position.legal_moves()) == 1:
        return Flaw.OBVIOUS
    if (first := _refute_all(search, position, found.move)) is None:
        return Flaw.NOT_ALONE
    if isinstance(main := _main_line(search, position, found), Flaw):
        return main
    solution, wins_in = main
    if not (themes := themes_of(search, position, solution)):
        return Flaw.NO_IDEA
    answers = [first]
    for ply in range(2, len(solution), 2):
        answers.append(_answer_all(search, Position.after(solution[:ply], position)))
    for turn, move in enumerate(solution[::2]):
        answers[turn][move] = Answer(True, solution[2 * turn + 1 : 2 * turn + 2])
    rating = first_rating(position, solution, themes)
    return Tactic(tuple(moves), solution, wins_in, tuple(themes), rating, tuple(answers), start)


def _judge(search: Search, position: Position, move: str) -> Answer | None:
    """Master's answer to a legal move, or None if it is neither a proven win nor clearly lost."""
    after = position.play(move)
    if is_plain_race(after):
        return Answer(True, ())
    if after.is_over:
        return Answer(False, ())
    return _answer_of(_settle(search, after, _THOROUGH))


def themes_of(search: Search, position: Position, line: Sequence[str]) -> list[Idea]:
    """Some ideas show only at the end of the race, so the line is played out."""
    # The other moves that look as good on a count of steps.
    as_good = max(gain(position, line[0]), 1)
    walls = [wall for wall, steps in wall_gains(position).items() if steps >= as_good]
    others = [move for move in (*onward_steps(position), *walls) if move != line[0]]
    natural = [_play_out(search, position, [move]) for move in others[:_NATURAL_MOVES]]
    return ideas_of(position, _play_out(search, position, line), natural)


def _settle(search: Search, position: Position, budgets: Sequence[int]) -> "SearchResult":
    for nodes in budgets:
        if (found := search([], nodes=nodes, start=position)).proven_plies is not None:
            break
    return found


def _answer_of(reply: "SearchResult") -> Answer | None:
    if (reply.proven_plies or 0) < 0:
        return Answer(True, (reply.move,))
    return Answer(False, reply.pv[:REFUTATION_PLIES]) if reply.score >= CLEARLY_LOST else None


def _main_line(
    search: Search, position: Position, first: "SearchResult"
) -> tuple[tuple[str, ...], int] | Flaw:
    """The quickest win against the longest defence, and the most moves that it can take."""
    line: list[str] = []
    wins_in = 0
    for turn in range(MAX_TURNS):
        found = _settle(search, position, _THOROUGH) if turn else first
        if (plies := found.proven_plies or 0) <= 0:
            return Flaw.UNPROVEN
        wins_in = max(wins_in, turn + (plies + 1) // 2)
        answer = _judge(search, position, found.move)
        if answer is None or not answer.wins:
            return Flaw.UNPROVEN
        line += [found.move, *answer.line]
        if not answer.line:
            return tuple(line), wins_in
        position = Position.after(line[-2:], position)
    return Flaw.TOO_LONG


def _refute_all(search: Search, position: Position, winner: str) -> dict[str, Answer] | None:
    """None unless every other move is lost. Those that are quick to settle are tried first."""
    answers, waiting = {}, [move for move in position.legal_moves() if move != winner]
    for nodes in _BUDGETS:
        if nodes == _BUDGETS[-1] and len(waiting) > _MOST_UNPROVEN:
            return None
        for move in list(waiting):
            if (after := position.play(move)).is_over:
                return None
            reply = search([], nodes=nodes, start=after)
            if reply.proven_plies is None and nodes < _BUDGETS[-1]:
                # A move that still looks good after a fair search is seldom lost after all.
                if nodes > _BUDGETS[0] and reply.score < 0:
                    return None
                continue
            if (answer := _answer_of(reply)) is None or answer.wins:
                return None
            answers[move] = answer
            waiting.remove(move)
    return answers


def _answer_all(search: Search, position: Position) -> dict[str, Answer]:
    """The moves that a short search settles."""
    answers, wins = {}, 0
    for move in sorted(position.legal_moves(), key=is_wall):
        after = position.play(move)
        reply = None if after.is_over else _settle(search, after, _BUDGETS[:2])
        if reply and (reply.proven_plies or 0) > 0:
            answers[move] = Answer(False, reply.pv[:REFUTATION_PLIES])
        elif wins < _STORED_WINS and (not reply or reply.proven_plies or not is_wall(move)):
            wins += 1
            if answer := _judge(search, position, move):
                answers[move] = answer
    return answers


def _play_out(search: Search, position: Position, opening: Sequence[str]) -> list[str]:
    """The opening, and then best play to the end."""
    line, position = list(opening), Position.after(opening, position)
    while not position.is_over and len(line) < _PLAYOUT_PLIES:
        line.append(_settle(search, position, _BUDGETS[:2]).move)
        position = position.play(line[-1])
    return line
