"""A whole game: every position's chances, and the moves that threw them away."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Literal, TypedDict

from games.analysis._looks import LOOK_NODES, Appraisal, Look, Search, look_at
from games.analysis._turning_point import turning_point
from games.rules import Position

# The share of a win that a move must lose.
MISTAKE, BLUNDER = 0.15, 0.30
_SECOND_LOOK_NODES = 200_000
# About what Master searches for a live reply.
_LAST_LOOK_NODES = 1_500_000
# Searches of that size are made only while the review stays within this.
_REVIEW_NODES = 17_000_000
_HINDSIGHT_MOVES = 3
# A longer game shares out the work of one this long.
_FULL_EFFORT_PLIES = 120
# The progress that is shown once the first looks, the second and the last are done.
_FIRST_SHARE, _SECOND_SHARE, _LAST_SHARE = 0.4, 0.6, 0.8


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
    review.look_again_at_every_drop()
    marks = review.judge([ply for ply in range(len(moves)) if ply not in by_master])
    positions = review.appraisals()
    chances = [position["blue"] for position in positions]
    turned = turning_point(chances, [mark["ply"] for mark in marks])
    return {"positions": positions, "marks": marks, "turning_point": turned}


class _Review:
    """Here `ply` is the index of a move, and of the position before it."""

    def __init__(self, search: Search, moves: Sequence[str], report: Report) -> None:
        self._search, self._moves, self._report = search, moves, report
        self._positions = list(accumulate(moves, Position.play, initial=Position()))
        self._effort = _FULL_EFFORT_PLIES / max(len(moves), _FULL_EFFORT_PLIES)
        self._nodes_left = _REVIEW_NODES
        self._share = 0.0
        self._looks: list[Look] = []
        # The moves of the game that any search has chosen too.
        self._chosen: set[int] = set()

    def appraisals(self) -> list[Appraisal]:
        return [
            look.appraisal(position.turn)
            for look, position in zip(self._looks, self._positions, strict=False)
        ]

    def look_at_every_position(self) -> None:
        for ply in self._paced(range(len(self._positions)), _FIRST_SHARE):
            self._looks.append(self._look(ply, LOOK_NODES))
        self._back_up()

    def look_again_at_every_drop(self) -> None:
        """Before the move and after it. That may move the drop to a neighbour, which is next."""
        done: set[int] = set()
        while due := sorted({ply + side for ply in self._drops() for side in (0, 1)} - done):
            for ply in self._paced(due, _SECOND_SHARE):
                self._revise(ply, self._look(ply, _SECOND_LOOK_NODES))
            done.update(due)
            self._back_up()

    def judge(self, plies: Sequence[int]) -> list[Mark]:
        """Each step here can only clear a move, or lighten its mark."""
        # The better move, and the mover's chance once that has been played in its turn.
        options: dict[int, tuple[str, float]] = {}
        for ply in sorted(set(self._drops()).intersection(plies)):
            if better := self._looks[ply].best:
                options[ply] = better, 1 - self._look(ply, LOOK_NODES, better).chance

        def loss(ply: int) -> float:
            return min(self._loss(ply), options[ply][1] - self._kept(ply))

        def closest_calls() -> list[int]:
            standing = sorted((ply for ply in options if loss(ply) >= MISTAKE), key=loss)
            return standing[: max(self._nodes_left, 0) // _LAST_LOOK_NODES]

        for ply in self._paced(closest_calls(), _LAST_SHARE):
            last = self._look(ply, _LAST_LOOK_NODES)
            if ply in self._chosen or last.chance - self._kept(ply) < MISTAKE:
                self._revise(ply, last)
        # Where every move loses, the better one may only have hidden it for longer.
        for ply in self._paced(closest_calls(), 1):
            better, chance = options[ply]
            options[ply] = better, min(chance, 1 - self._look(ply, _LAST_LOOK_NODES, better).chance)
        self._back_up()
        return [
            {"ply": ply + 1, "grade": _grade(loss(ply)), "better": better}
            for ply, (better, _chance) in options.items()
            if loss(ply) >= MISTAKE
        ]

    def _drops(self) -> list[int]:
        return [ply for ply in range(len(self._moves)) if self._loss(ply) >= MISTAKE]

    def _loss(self, ply: int) -> float:
        return 0 if ply in self._chosen else self._looks[ply].chance - self._kept(ply)

    def _kept(self, ply: int) -> float:
        """The mover's chance after a move; more, if it came back against Master's own replies."""
        replies = range(ply + 1, len(self._moves), 2)[:_HINDSIGHT_MOVES]
        agreed = takewhile(self._chosen.__contains__, replies)
        later = [self._looks[reply + 1].chance for reply in agreed]
        return max([1 - self._looks[ply + 1].chance, *later])

    def _revise(self, ply: int, look: Look) -> None:
        """A deeper look replaces an estimate, but only a proof replaces a proof."""
        if look.plies is not None or self._looks[ply].plies is None:
            self._looks[ply] = look

    def _back_up(self) -> None:
        """Carry what later positions prove to the earlier ones."""
        for ply, move in reversed(list(enumerate(self._moves))):
            played = self._looks[ply + 1].before(move)
            # Master spends no search on a forced move, so its score there says little.
            if _is_quicker_win(played, self._looks[ply]) or _is_forced(self._positions[ply]):
                self._looks[ply] = played

    def _look(self, ply: int, nodes: int, instead: str | None = None) -> Look:
        moves, position = list(self._moves[:ply]), self._positions[ply]
        if instead:
            moves, position = [*moves, instead], position.play(instead)
        look = look_at(self._search, moves, position, round(nodes * self._effort))
        self._nodes_left -= look.nodes
        if not instead and look.best in self._moves[ply : ply + 1]:
            self._chosen.add(ply)
        return look

    def _paced(self, plies: Sequence[int], until: float) -> Iterator[int]:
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


def _is_quicker_win(look: Look, than: Look) -> bool:
    if look.plies is None or look.chance != 1:
        return False
    return than.plies is None or look.plies < than.plies
