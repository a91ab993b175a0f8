"""A whole game: every position's chances, and the moves that threw them away."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import Literal, NotRequired, TypedDict

from games.analysis._evaluation import FIRST_PASS_NODES, Appraisal, Evaluation, Search, evaluate
from games.analysis._turning_point import turning_point
from games.rules import Position

# The share of a win that a move must lose.
MISTAKE, BLUNDER = 0.15, 0.30
_SECOND_PASS_NODES = 100_000
# About what Master searches for a live reply in a close game.
_LAST_PASS_NODES = 750_000
# Searches of that size are made only while the review stays within this.
_REVIEW_NODES = 8_500_000
_HINDSIGHT_MOVES = 3
# A longer game shares out the work of one this long.
_FULL_EFFORT_PLIES = 120
# The progress that is shown once the first pass, the second and the last are done.
_FIRST_SHARE, _SECOND_SHARE, _LAST_SHARE = 0.4, 0.6, 0.8


class Mark(TypedDict):
    """`ply` counts from 1, and so is also the index of the position after the move.

    `better_line` begins with `better`, and `refutation` with the reply to the marked move. Not
    every stored review has them.
    """

    ply: int
    grade: Literal["mistake", "blunder"]
    better: str
    better_line: NotRequired[list[str]]
    refutation: NotRequired[list[str]]


class Analysis(TypedDict):
    positions: list[Appraisal]
    marks: list[Mark]
    turning_point: int | None


Report = Callable[[float, list[Appraisal]], None]


def analyse(
    search: Search,
    moves: Sequence[str],
    *,
    start: Position | None = None,
    by_master: Container[int] = (),
    report: Report = lambda _share, _positions: None,
) -> Analysis:
    """`by_master` has the indexes of the moves that Master itself played.

    `report` is told the share of the work that is done, and the positions so far.
    """
    review = _Review(search, moves, start, report)
    review.evaluate_every_position()
    review.reevaluate_drops()
    marks = review.judge([ply for ply in range(len(moves)) if ply not in by_master])
    positions = review.appraisals()
    chances = [position["blue"] for position in positions]
    turned = turning_point(chances, [mark["ply"] for mark in marks])
    return {"positions": positions, "marks": marks, "turning_point": turned}


class _Review:
    """Here `ply` is the index of a move, and of the position before it."""

    def __init__(
        self, search: Search, moves: Sequence[str], start: Position | None, report: Report
    ) -> None:
        self._search, self._moves, self._start, self._report = search, moves, start, report
        self._positions = list(accumulate(moves, Position.play, initial=start or Position()))
        self._effort = _FULL_EFFORT_PLIES / max(len(moves), _FULL_EFFORT_PLIES)
        self._nodes_left = _REVIEW_NODES
        self._share = 0.0
        self._evaluations: list[Evaluation] = []
        # The moves of the game that any search has chosen too.
        self._chosen: set[int] = set()

    def appraisals(self) -> list[Appraisal]:
        return [
            evaluation.appraisal(position.turn)
            for evaluation, position in zip(self._evaluations, self._positions, strict=False)
        ]

    def evaluate_every_position(self) -> None:
        for ply in self._with_progress(range(len(self._positions)), _FIRST_SHARE):
            self._evaluations.append(self._evaluate(ply, FIRST_PASS_NODES))
        self._propagate_proofs()

    def reevaluate_drops(self) -> None:
        """Before the move and after it. That may move the drop to a neighbour, which is next."""
        done: set[int] = set()
        while due := sorted({ply + side for ply in self._drops() for side in (0, 1)} - done):
            for ply in self._with_progress(due, _SECOND_SHARE):
                self._revise(ply, self._evaluate(ply, _SECOND_PASS_NODES))
            done.update(due)
            self._propagate_proofs()

    def judge(self, plies: Sequence[int]) -> list[Mark]:
        """Each step here can only clear a move, or lighten its mark."""
        # The better move, as it looks once it has been played in its turn.
        options: dict[int, Evaluation] = {}
        for ply in sorted(set(self._drops()).intersection(plies)):
            if better := self._evaluations[ply].best:
                options[ply] = self._evaluate(ply, FIRST_PASS_NODES, better).before(better)

        def loss(ply: int) -> float:
            return min(self._loss(ply), options[ply].chance - self._chance_after(ply))

        def closest_calls() -> list[int]:
            standing = sorted((ply for ply in options if loss(ply) >= MISTAKE), key=loss)
            return standing[: max(self._nodes_left, 0) // _LAST_PASS_NODES]

        for ply in self._with_progress(closest_calls(), _LAST_SHARE):
            last = self._evaluate(ply, _LAST_PASS_NODES)
            if ply in self._chosen or last.chance - self._chance_after(ply) < MISTAKE:
                self._revise(ply, last)
        # Where every move loses, the better one may only have hidden it for longer.
        for ply in self._with_progress(closest_calls(), 1):
            better = options[ply].line[0]
            deeper = self._evaluate(ply, _LAST_PASS_NODES, better).before(better)
            options[ply] = replace(deeper, chance=min(options[ply].chance, deeper.chance))
        self._propagate_proofs()
        return [
            {
                "ply": ply + 1,
                "grade": _grade(loss(ply)),
                "better": option.line[0],
                "better_line": list(option.line),
                "refutation": list(self._evaluations[ply + 1].line),
            }
            for ply, option in options.items()
            if loss(ply) >= MISTAKE
        ]

    def _drops(self) -> list[int]:
        return [ply for ply in range(len(self._moves)) if self._loss(ply) >= MISTAKE]

    def _loss(self, ply: int) -> float:
        return 0 if ply in self._chosen else self._evaluations[ply].chance - self._chance_after(ply)

    def _chance_after(self, ply: int) -> float:
        """The mover's chance after a move; more, if it came back against Master's own replies."""
        replies = range(ply + 1, len(self._moves), 2)[:_HINDSIGHT_MOVES]
        agreed = takewhile(self._chosen.__contains__, replies)
        later = [self._evaluations[reply + 1].chance for reply in agreed]
        return max([1 - self._evaluations[ply + 1].chance, *later])

    def _revise(self, ply: int, evaluation: Evaluation) -> None:
        """A deeper search replaces an estimate, but only a proof replaces a proof."""
        if evaluation.plies is not None or self._evaluations[ply].plies is None:
            self._evaluations[ply] = evaluation

    def _propagate_proofs(self) -> None:
        """Carry what later positions prove to the earlier ones."""
        for ply, move in reversed(list(enumerate(self._moves))):
            played = self._evaluations[ply + 1].before(move)
            # Master spends no search on a forced move, so its score there says little.
            if _is_quicker_win(played, self._evaluations[ply]) or _is_forced(self._positions[ply]):
                self._evaluations[ply] = played

    def _evaluate(self, ply: int, nodes: int, instead: str | None = None) -> Evaluation:
        moves, position = list(self._moves[:ply]), self._positions[ply]
        if instead:
            moves, position = [*moves, instead], position.play(instead)
        nodes = round(nodes * self._effort)
        evaluation = evaluate(self._search, moves, position, nodes, self._start)
        self._nodes_left -= evaluation.nodes
        if not instead and evaluation.best in self._moves[ply : ply + 1]:
            self._chosen.add(ply)
        return evaluation

    def _with_progress(self, plies: Sequence[int], until: float) -> Iterator[int]:
        """The plies, with the reported progress rising evenly to `until` as they are dealt with."""
        start = self._share
        for done, ply in enumerate(plies, 1):
            yield ply
            self._share = max(self._share, start + (until - start) * done / len(plies))
            self._report(self._share, self.appraisals())


def _grade(loss: float) -> Literal["mistake", "blunder"]:
    return "blunder" if loss >= BLUNDER else "mistake"


def _is_forced(position: Position) -> bool:
    return len(position.pawn_moves()) == 1 and len(position.legal_moves()) == 1


def _is_quicker_win(evaluation: Evaluation, than: Evaluation) -> bool:
    if evaluation.plies is None or evaluation.chance != 1:
        return False
    return than.plies is None or evaluation.plies < than.plies
