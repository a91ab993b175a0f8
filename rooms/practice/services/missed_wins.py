"""A player's mistakes in a reviewed game, and the tactics that the missed wins among them make."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from games import tactics
from games.rules import Position, Side
from rooms.accounts.models import Player
from rooms.archive.services.replays import Replay
from rooms.common.leased_jobs import JobQueue
from rooms.models.room import new_code
from rooms.practice.models import MissedWin, Tactic
from rooms.practice.services.judging import Mistake
from rooms.review.models import Review
from rooms.review.services import jobs, worker
from rooms.services import starts

if TYPE_CHECKING:
    from games.engine.master import SearchResult

TASK = "practice.work"
QUEUE = JobQueue("reviews", (TASK,), MissedWin.objects.all(), player="player")
# The review's search is smaller than a tactic's, so a win that it has not proved may be one too.
_LIKELY_WIN = 90
_MOST_A_GAME = 5
# Smaller searches are over before anyone could wait for them.
_LONG_SEARCH = 10_000

_FAILED = MissedWin.Status.FAILED

_log = logging.getLogger(__name__)


def mistakes_in(replay: Replay, player: Player | None) -> list[Mistake]:
    """The player's own, in order. There are none until the review is done."""
    review, record, sides = jobs.find_review(replay), replay.record, replay.sides_of(player)
    if review is None or review.status != Review.Status.DONE:
        return []
    first = (record.start or Position()).turn
    return [
        Mistake(record.start, record.moves[:ply], record.moves[ply], mark, review.analysis)
        for mark in review.analysis["marks"]
        if Side((first + (ply := mark["ply"] - 1)) % 2) in sides
    ]


def unexamined(player: Player, mistakes: Sequence[Mistake]) -> list[MissedWin]:
    """Those that may be tactics, and are new for this player. They are not stored yet."""
    # Proofs are likeliest near the end.
    likely = [mistake for mistake in mistakes if mistake.chances[0] >= _LIKELY_WIN][-_MOST_A_GAME:]
    found = {mistake.position.fen: mistake for mistake in likely}
    known = MissedWin.objects.filter(player=player, fen__in=found).exclude(status=_FAILED)
    return [
        MissedWin(
            player=player, fen=fen, start_fen=starts.fen_of(it.start), moves=" ".join(it.moves)
        )
        for fen, it in found.items()
        if fen not in {missed.fen for missed in known}
    ]


def examine(player: Player, missed: Sequence[MissedWin]) -> None:
    MissedWin.objects.filter(player=player, status=_FAILED).delete()
    MissedWin.objects.bulk_create(missed, ignore_conflicts=True)
    QUEUE.wake()


def sweep() -> None:
    QUEUE.sweep()


def work() -> None:
    """One job for each task, so that the reviews on this worker get their turns in between."""
    if job := QUEUE.claim():
        with QUEUE.serving(job), job.kept_alive():
            try:
                _store(job, _prove(job))
            except Exception:
                _log.exception("Missed win %s failed on run %s", job.pk, job.runs)
                job.give_up()
        QUEUE.sweep()


def _prove(job: MissedWin) -> tactics.Tactic | tactics.Flaw:
    engine = worker.new_engine()

    def search(
        moves: Sequence[str], *, nodes: int, start: Position | None = None
    ) -> "SearchResult":
        if nodes >= _LONG_SEARCH:
            worker.let_others_go_first(engine)
        return engine.appraise(moves, nodes=nodes, start=start)

    return tactics.prove(search, job.moves.split(), starts.read(job.start_fen))


@transaction.atomic
def _store(job: MissedWin, found: tactics.Tactic | tactics.Flaw) -> None:
    if job.finish() and isinstance(found, tactics.Tactic):
        # A guest may have signed in meanwhile.
        job.refresh_from_db()
        job.tactic = Tactic.objects.create(
            code=new_code(),
            data=found.as_json(),
            rating=found.rating,
            owner_id=job.player_id,
            due_at=timezone.now(),
        )
        job.save(update_fields=["tactic"])
