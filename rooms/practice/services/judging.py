"""Whether a move is right. What is not known already is asked of the reviews worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.analysis import MISTAKE, Analysis, BestLine, Mark
from games.analysis.chances import win_chance
from games.analysis.routes import is_wall
from games.rules import Position, Side
from games.tactics import (
    CLEARLY_LOST,
    REFUTATION_PLIES,
    Answer,
    Tactic,
    is_plain_race,
    onward_steps,
)

# Three times the largest search that proved a tactic. It stops as soon as it has a proof.
_PROOF_NODES = 1_500_000
# A move is about as good as Master's if it leaves a chance within so many points of it.
_ABOUT_AS_GOOD = 7

# Master's best lines after some moves from a position, by a search of so many nodes (0 for the
# usual number). None until the worker has answered.
Ask = Callable[[Sequence[str], Position | None, int], list[BestLine] | None]


class Pending(Exception):
    """The worker has been asked, and the same request will have its answer shortly."""


@dataclass(frozen=True)
class Mistake:
    """`moves` lead to the position before it from `start`."""

    start: Position | None
    moves: tuple[str, ...]
    played: str
    mark: Mark
    analysis: Analysis

    @cached_property
    def position(self) -> Position:
        return Position.after(self.moves, self.start)

    @property
    def chances(self) -> tuple[int, int]:
        """The player's, before the mistake and after it."""
        ply, side = len(self.moves), self.position.turn
        before, after = self.analysis["positions"][ply : ply + 2]
        return _chance(before["blue"], side), _chance(after["blue"], side)


def in_a_tactic(ask: Ask, tactic: Tactic, line: Sequence[str], move: str) -> Answer | None:
    """None for a move that Master can neither prove nor refute."""
    before = Position.after(line, tactic.position)
    after = before.play(move)
    if known := tactic.known_answer(tuple(line), move):
        return known if known.wins else _refuted(after, known.line)
    if is_plain_race(after):
        return Answer(True, ())
    if after.is_over:
        return Answer(False, ())
    reply = _best_line(ask, [*line, move], tactic.position, _PROOF_NODES)
    chance = _chance(reply["blue"], before.turn)
    if chance == 100:
        return Answer(True, tuple(reply["moves"][:1]))
    is_lost = chance <= 100 * win_chance(-CLEARLY_LOST)
    return _refuted(after, reply["moves"]) if is_lost else None


def winning_line(ask: Ask, tactic: Tactic, line: Sequence[str]) -> Sequence[str]:
    if tactic.solution[: len(line)] == tuple(line):
        return tactic.solution[len(line) :]
    return _best_line(ask, line, tactic.position, _PROOF_NODES)["moves"]


def for_a_mistake(ask: Ask, mistake: Mistake, move: str) -> Answer:
    mark, position = mistake.mark, mistake.position
    side, after = position.turn, position.play(move)
    if move == mark["better"] or after.winner is side:
        return Answer(True, ())
    if move == mistake.played or after.is_over:
        line = mark.get("refutation", []) if move == mistake.played else []
        return _refuted(after, line)
    before, played = mistake.chances
    reply = _best_line(ask, [*mistake.moves, move], mistake.start)
    chance = _chance(reply["blue"], side)
    if chance < before - _ABOUT_AS_GOOD and not position.play(mark["better"]).is_over:
        # This search is smaller than the review's, so Master's own move is measured by it too.
        masters = _best_line(ask, [*mistake.moves, mark["better"]], mistake.start)
        before = min(before, max(_chance(masters["blue"], side), played + round(100 * MISTAKE)))
    if chance >= before - _ABOUT_AS_GOOD:
        return Answer(True, ())
    return _refuted(after, reply["moves"])


def _refuted(after: Position, line: Sequence[str]) -> Answer:
    """A lost race lasts longest if the loser walks away, but that would only puzzle the player."""
    line = tuple(line[:REFUTATION_PLIES])
    if len(line) > 1 and not any(map(is_wall, line[1:])):
        line = line if line[1] in onward_steps(after.play(line[0])) else line[:1]
    return Answer(False, line)


def _best_line(ask: Ask, moves: Sequence[str], start: Position | None, nodes: int = 0) -> BestLine:
    if not (lines := ask(moves, start, nodes)):
        raise Pending
    return lines[0]


def _chance(blues: int, side: Side) -> int:
    return blues if side is Side.BLUE else 100 - blues
