"""The reviews worker. Before each search it lets live replies, and then tried moves, go first."""

import logging
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone

from games.analysis import Appraisal, analyse, appraise, best_lines
from games.rules import Position
from rooms.archive.models import ImportedGame
from rooms.models import Game, Opponent, rooms_against
from rooms.review.models import Opinion, Review
from rooms.review.services import jobs
from rooms.services import master_turns, starts

if TYPE_CHECKING:
    from games.engine.master import Master, SearchResult

_REPORT_SECONDS = 0.3
_PAUSE_SECONDS = 0.05
# A site that is never idle still gets its reviews, slowly.
_MOST_PAUSES = 20
_OPINIONS_AT_ONCE = 10
# A turn that has been owed this long is not being searched: Master's worker is down.
_OVERDUE = timedelta(seconds=10)

_log = logging.getLogger(__name__)


class _LeaseLost(Exception):
    """The review is no longer this worker's."""


def work() -> None:
    """Do all that is owed. A task carries nothing, so a repeated one finds nothing to do."""
    if not jobs.is_work_waiting():
        return
    engine = new_engine()
    while (review := jobs.REVIEWS.claim()) or jobs.owed_opinions().exists():
        if review:
            with jobs.REVIEWS.serving(review), review.kept_alive():
                _ReviewRun(review, engine).finish()
        else:
            let_others_go_first(engine)


def let_others_go_first(engine: "Master") -> None:
    """Long work on this worker calls it before each search."""
    _wait_for_live_turns()
    _answer_opinions(engine)


def new_engine() -> "Master":
    """An engine of its own, because a search by nodes empties the table that live replies use."""
    from games.engine.master import Master

    return Master()


def _wait_for_live_turns() -> None:
    """Wait while live replies fill every slot. However many games one player has, they take one."""
    for _pause in range(_MOST_PAUSES):
        live = master_turns.owed_turns().filter(turn_started_at__gt=timezone.now() - _OVERDUE)
        if live.values(player=master_turns.PLAYER).distinct().count() < settings.MASTER_SLOTS:
            return
        time.sleep(_PAUSE_SECONDS)


def _answer_opinions(engine: "Master") -> None:
    for opinion in jobs.next_opinions(_OPINIONS_AT_ONCE):
        row = Opinion.objects.filter(pk=opinion.pk)
        try:
            with jobs.OPINIONS.serving(opinion.asked_by_id):
                appraisal = _answer(engine, opinion)
        except Exception:  # Left owed, it would stop every review.
            _log.exception("Master has no opinion of %s", opinion.moves)
            row.delete()
        else:
            row.update(appraisal=appraisal, asked_by=None)


def _answer(engine: "Master", opinion: Opinion) -> object:
    moves, start = opinion.moves.split(), starts.read(opinion.start_fen)
    if opinion.line_count:
        return best_lines(engine.best_lines, moves, opinion.line_count, start, opinion.nodes)
    return appraise(engine.appraise, moves, start)


def _original_of(imported: ImportedGame) -> Game | None:
    """The owner's game against Master that the record is a copy of."""
    record = imported.record
    alike = Game.objects.filter(rooms_against(Opponent.MASTER, "room__"), ply=len(record.moves))
    alike = alike.filter(
        room__seats__player=imported.owner_id, room__start_fen=starts.fen_of(record.start)
    )
    return next((game for game in alike if tuple(game.record()) == record.moves), None)


def _masters_plies(game: Game) -> set[int]:
    played = range(game.start_ply, game.ply)
    return {ply for ply in played if game.seat(game.turn_at(ply)).is_master}


class _ReviewRun:
    def __init__(self, review: Review, engine: "Master") -> None:
        self._review, self._engine = review, engine
        self._progress: dict[str, object] = {}
        self._reported_at = time.monotonic()

    def finish(self) -> None:
        try:
            start, moves, by_master = self._game()
            analysis = analyse(
                self._search, moves, start=start, by_master=by_master, report=self._report
            )
        except _LeaseLost:
            return
        except Exception:
            _log.exception("Review %s failed on run %s", self._review.pk, self._review.runs)
            self._review.give_up()
        else:
            self._review.finish(analysis=analysis, percent=100)

    def _game(self) -> tuple[Position | None, Sequence[str], set[int]]:
        game, imported = self._review.game, self._review.imported
        if game is None:
            assert imported, "a constraint gives a review one or the other"
            record, original = imported.record, _original_of(imported)
            return record.start, record.moves, _masters_plies(original) if original else set()
        return game.room.start, game.record(), _masters_plies(game)

    def _report(self, share: float, positions: list[Appraisal]) -> None:
        self._progress = {"percent": int(99 * share), "analysis": {"positions": positions}}

    def _search(
        self, moves: Sequence[str], *, nodes: int, start: Position | None = None
    ) -> "SearchResult":
        let_others_go_first(self._engine)
        if time.monotonic() - self._reported_at >= _REPORT_SECONDS:
            self._reported_at = time.monotonic()
            if not self._review.renew(**self._progress):
                raise _LeaseLost
        return self._engine.appraise(moves, nodes=nodes, start=start)
