"""Asking for reviews and opinions, and the queues in which they wait."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.rules import Position
from rooms.accounts.identity import require_player
from rooms.accounts.models import Player
from rooms.archive.services.replays import Replay
from rooms.common import limits
from rooms.common.fair_queue import FairQueue
from rooms.common.leased_jobs import JobQueue
from rooms.models import Game, Opponent
from rooms.review.models import Opinion, Review
from rooms.services import advice, starts

TASK = "review.work"
OPINION_LIFE = timedelta(hours=1)
# A larger search counts against the limit as several.
_NODES_AN_OPINION = 400_000
REVIEWS = JobQueue("reviews", (TASK,), Review.objects.all(), player="asked_by")
# An opinion is one short search, which needs no lease: repeating it does no harm.
OPINIONS = FairQueue("opinions")


def refuse_if_live(replay: Replay, player: Player | None) -> None:
    """A stored review is held back too: someone else may have asked for it."""
    if isinstance(replay.source, Game) and replay.source.room.policy.opponent is Opponent.PERSON:
        return
    advice.refuse_if_live(player.pk if player else None, replay.record.moves, replay.record.start)


def find_review(replay: Replay) -> Review | None:
    return Review.objects.filter(**_subject(replay)).first()


def ask_for_review(replay: Replay, player: Player) -> Review:
    """A game has one review, whoever asks. One that has failed goes to the back of the queue."""
    failed = Review.objects.filter(status=Review.Status.FAILED, **_subject(replay))
    failed.update(status=Review.Status.WAITING, runs=0, asked_at=timezone.now(), asked_by=player)
    review, _is_new = Review.objects.get_or_create(
        defaults={"asked_by": player}, **_subject(replay)
    )
    REVIEWS.wake()
    return review


def ask_again(review: Review, player: Player) -> None:
    """Someone who waits for nothing else does not wait behind the first asker's other reviews."""
    if not REVIEWS.waiting().filter(asked_by=player).exists():
        REVIEWS.waiting().filter(pk=review.pk).update(asked_by=player)


def reviews_ahead_of(review: Review) -> int:
    ids = list(REVIEWS.waiting_ids())
    running = Review.objects.filter(status=Review.Status.RUNNING)
    return running.count() + ids.index(review.pk) if review.pk in ids else 0


def opinion_of(
    request: HttpRequest,
    moves: Sequence[str],
    start: Position | None,
    line_count: int = 0,
    nodes: int = 0,
) -> Any:
    """None until the worker has given it. Only the first asking counts against a limit."""
    digest = _digest(moves, start, line_count, nodes)
    if found := Opinion.objects.filter(digest=digest).first():
        return found.appraisal
    player = require_player(request)
    limits.spend(limits.OPINIONS, request, player, amount=1 + nodes // _NODES_AN_OPINION)
    return ask_for_opinion(moves, player, start, line_count, nodes).appraisal


def ask_for_opinion(
    moves: Sequence[str],
    player: Player,
    start: Position | None = None,
    line_count: int = 0,
    nodes: int = 0,
) -> Opinion:
    fields = {"start_fen": starts.fen_of(start), "moves": " ".join(moves), "line_count": line_count}
    opinion, _is_new = Opinion.objects.get_or_create(
        digest=_digest(moves, start, line_count, nodes),
        defaults={**fields, "nodes": nodes, "asked_by": player},
    )
    REVIEWS.wake()
    return opinion


def owed_opinions() -> QuerySet[Opinion]:
    return Opinion.objects.filter(appraisal__isnull=True)


def next_opinions(most: int) -> list[Opinion]:
    """One for each player who is waiting, in their turn."""
    firsts: dict[int | None, int] = {}
    for each in OPINIONS.order(owed_opinions().values_list("pk", "asked_by", "asked_at")):
        firsts.setdefault(each.player_id, each.id)
    ids = list(firsts.values())[:most]
    found = Opinion.objects.in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def is_work_waiting() -> bool:
    return REVIEWS.waiting().exists() or owed_opinions().exists()


def sweep() -> None:
    """Take back the reviews of dead workers, and wake a worker for whatever is waiting."""
    Review.take_back_expired()
    old = Opinion.objects.filter(asked_at__lt=timezone.now() - OPINION_LIFE)
    if old.exists():
        old.delete()
    if is_work_waiting():
        REVIEWS.wake()


def _subject(replay: Replay) -> dict[str, Any]:
    return {"game" if isinstance(replay.source, Game) else "imported": replay.source}


def _digest(moves: Sequence[str], start: Position | None, line_count: int, nodes: int) -> str:
    question = starts.fen_of(start) + " ".join(moves) + (f":{line_count}" if line_count else "")
    question += f":{nodes}" if nodes else ""
    return hashlib.sha256(question.encode()).hexdigest()
