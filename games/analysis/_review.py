"""A whole game: every position's chances, and the moves that threw them away."""

from collections.abc import Callable, Container, Sequence
from itertools import accumulate
from typing import Literal, TypedDict

from games.analysis._looks import LOOK_NODES, Appraisal, Look, Search, look_at
from games.analysis._turning_point import turning_point
from games.rules import Position

# The share of a win that a move must lose.
MISTAKE, BLUNDER = 0.15, 0.30
_SECOND_LOOK_NODES = 250_000
# About what Master searches for a live reply.
_LAST_LOOK_NODES = 1_500_000
# Last looks are taken only while the review stays within this.
_REVIEW_NODES = 17_000_000
_HINDSIGHT_MOVES = 3
# A longer game shares out the work of one this long.
_FULL_EFFORT_PLIES = 120
# How much of the work the first and second looks are taken to be, for showing progress.
_FIRST_SHARE, _SECOND_SHARE = 0.3, 0.2


class Mark(TypedDict):
    """`ply` counts from 1, and so is also the index of the position after the move."""

    ply: int
    grade: Literal["mistake", "blunder"]
    better: str


class Analysis(TypedDict):
    positions: list[Appraisal]
    marks: list[Mark]
    turning_point: int | None


Report = Callable[[float, list[Appraisal]], None]


def analyse(
    search: Search,
    moves: Sequence[str],
    *,
    by_master: Container[int] = (),
    report: Report = lambda _share, _positions: None,
) -> Analysis:
    """`by_master` has the indexes of the moves that Master itself played.

    `report` is told the share of the work that is done, and the positions so far.
    """
    review = _Review(search, moves, report)
    review.look_at_every_position()
    marks = review.find_mistakes([ply for ply in range(len(moves)) if ply not in by_master])
    positions = review.appraisals()
    chances = [position["blue"] for position in positions]
    turned = turning_point(chances, [mark["ply"] for mark in marks])
    return {"positions": positions, "marks": marks, "turning_point": turned}


class _Review:
    def __init__(self, search: Search, moves: Sequence[str], report: Report) -> None:
        self._search, self._moves, self._report = search, moves, report
        self._positions = list(accumulate(moves, Position.play, initial=Position()))
        self._effort = _FULL_EFFORT_PLIES / max(len(moves), _FULL_EFFORT_PLIES)
        self._nodes_left = _REVIEW_NODES
        self._looks: list[Look] = []

    def appraisals(self) -> list[Appraisal]:
        return [
            look.appraisal(position.turn)
            for look, position in zip(self._looks, self._positions, strict=False)
        ]

    def look_at_every_position(self) -> None:
        for ply in range(len(self._positions)):
            self._looks.append(self._look(ply, LOOK_NODES))
            self._report(_FIRST_SHARE * (ply + 1) / len(self._positions), self.appraisals())
        for ply, move in reversed(list(enumerate(self._moves))):
            played = self._looks[ply + 1].before(move)
            # Master spends no search on a forced move, so its score there says little.
            if _is_quicker_win(played, self._looks[ply]) or self._is_forced(ply):
                self._looks[ply] = played

    def find_mistakes(self, plies: Sequence[int]) -> list[Mark]:
        """Each look can only clear a move, or lighten its mark."""
        suspects = [ply for ply in plies if self._loss(ply, self._looks[ply]) >= MISTAKE]
        faults: dict[int, tuple[float, str]] = {}
        for done, ply in enumerate(suspects, 1):
            if fault := self._second_look(ply):
                faults[ply] = fault
            self._report(_FIRST_SHARE + _SECOND_SHARE * done / len(suspects), self.appraisals())
        closest_calls = sorted(faults, key=faults.__getitem__)
        closest_calls = closest_calls[: max(self._nodes_left, 0) // _LAST_LOOK_NODES]
        for done, ply in enumerate(closest_calls, 1):
            loss, better = faults[ply]
            faults[ply] = min(loss, self._loss(ply, self._look(ply, _LAST_LOOK_NODES))), better
            left = (1 - _FIRST_SHARE - _SECOND_SHARE) * (1 - done / len(closest_calls))
            self._report(1 - left, self.appraisals())
        return [
            {"ply": ply + 1, "grade": "blunder" if loss >= BLUNDER else "mistake", "better": better}
            for ply, (loss, better) in faults.items()
            if loss >= MISTAKE
        ]

    def _second_look(self, ply: int) -> tuple[float, str] | None:
        """The loss and the better move, if that move still holds up once it has been played."""
        second = self._look(ply, _SECOND_LOOK_NODES)
        if second.best is None or self._loss(ply, second) < MISTAKE:
            return None
        tried = self._look(ply, LOOK_NODES, second.best).before(second.best)
        loss = min(self._loss(ply, look) for look in (self._looks[ply], second, tried))
        return (loss, second.best) if loss >= MISTAKE else None

    def _loss(self, ply: int, look: Look) -> float:
        return 0 if look.best == self._moves[ply] else look.chance - self._kept(ply)

    def _kept(self, ply: int) -> float:
        """The mover's chance after a move; more, if it came back against the best replies."""
        kept = 1 - self._looks[ply + 1].chance
        for reply in range(ply + 1, len(self._moves), 2)[:_HINDSIGHT_MOVES]:
            if self._looks[reply].best != self._moves[reply]:
                break
            kept = max(kept, self._looks[reply + 1].chance)
        return kept

    def _is_forced(self, ply: int) -> bool:
        position = self._positions[ply]
        return len(position.pawn_moves()) == 1 and len(position.legal_moves()) == 1

    def _look(self, ply: int, nodes: int, instead: str | None = None) -> Look:
        moves, position = list(self._moves[:ply]), self._positions[ply]
        if instead:
            moves, position = [*moves, instead], position.play(instead)
        look = look_at(self._search, moves, position, round(nodes * self._effort))
        self._nodes_left -= look.nodes
        return look


def _is_quicker_win(look: Look, than: Look) -> bool:
    if look.plies is None or look.chance != 1:
        return False
    return than.plies is None or look.plies < than.plies
