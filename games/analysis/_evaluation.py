"""One search of one position, in terms that outlast the engine: a chance, a move and a proof."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypedDict

from games.analysis.chances import win_chance
from games.rules import Position, Side

if TYPE_CHECKING:
    from games.engine.master import SearchResult

# Searches are limited by nodes, not time, so a game gets the same review on any machine.
FIRST_PASS_NODES = 40_000
_NODES_A_LINE = 120_000
# Beyond this, an expected line is little more than a guess.
LINE_PLIES = 8


class Search(Protocol):
    """`Master.appraise`, or something that calls it."""

    def __call__(
        self, moves: Sequence[str], *, nodes: int, start: Position | None = None
    ) -> "SearchResult": ...


class LineSearch(Protocol):
    """`Master.best_lines`."""

    def __call__(
        self, moves: Sequence[str], count: int, *, nodes: int, start: Position | None = None
    ) -> "list[SearchResult]": ...


class Appraisal(TypedDict):
    """`blue` is Blue's chance in percent: 0 or 100 only with a proof.

    Then `wins_in` is the most moves of its own that the winner needs, and 0 once it has won.
    """

    blue: int
    best: str | None
    wins_in: int | None


class BestLine(Appraisal):
    """How things stand if `best` is played. `moves` begins with it."""

    moves: list[str]


@dataclass(frozen=True)
class Evaluation:
    """For the side to move. With a proof, `chance` is 0 or 1 and the game ends within `plies`."""

    chance: float
    best: str | None = None
    plies: int | None = None
    nodes: int = 0
    # The expected moves, from `best` on.
    line: tuple[str, ...] = ()

    def before(self, move: str) -> "Evaluation":
        """The same outcome for the side that played `move` to get here."""
        plies = None if self.plies is None else self.plies + 1
        return Evaluation(1 - self.chance, move, plies, line=(move, *self.line)[:LINE_PLIES])

    def appraisal(self, turn: Side) -> Appraisal:
        blue = round(100 * (self.chance if turn is Side.BLUE else 1 - self.chance))
        if self.plies is None:
            return {"blue": min(max(blue, 1), 99), "best": self.best, "wins_in": None}
        return {"blue": blue, "best": self.best, "wins_in": (self.plies + 1) // 2}


def evaluate(
    search: Search,
    moves: Sequence[str],
    position: Position,
    nodes: int,
    start: Position | None = None,
) -> Evaluation:
    """`position` is where `moves` lead from `start`."""
    if position.is_over:
        return Evaluation(0.5) if position.winner is None else Evaluation(0, plies=0)
    return _evaluation_of(search(moves, nodes=nodes, start=start))


def _evaluation_of(found: "SearchResult") -> Evaluation:
    line = found.pv[:LINE_PLIES]
    if (plies := found.proven_plies) is not None:
        return Evaluation(float(plies > 0), found.move, abs(plies), found.nodes, line)
    return Evaluation(win_chance(found.score), found.move, None, found.nodes, line)


def appraise(search: Search, moves: Sequence[str], start: Position | None = None) -> Appraisal:
    position = Position.after(moves, start)
    return evaluate(search, moves, position, FIRST_PASS_NODES, start).appraisal(position.turn)


def best_lines(
    search: LineSearch,
    moves: Sequence[str],
    count: int,
    start: Position | None = None,
    nodes: int = 0,
) -> list[BestLine]:
    """The best first. There are none in a finished game. `nodes` replaces the usual limit."""
    nodes = nodes or count * _NODES_A_LINE
    position = Position.after(moves, start)
    if position.is_over:
        return []
    found = map(_evaluation_of, search(moves, count, nodes=nodes, start=start))
    return [{**each.appraisal(position.turn), "moves": list(each.line)} for each in found]
