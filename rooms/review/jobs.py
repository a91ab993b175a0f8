"""The work owed to reviews: asking for it, claiming it, and mending what a worker dropped."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from rooms.accounts import queues
from rooms.archive.replays import Replay
from rooms.models import Game
from rooms.review.models import Opinion, Review

TASK = "review.work"
MAX_RUNS = 3
# A worker keeps touching its review, even in mid-search; one that is silent this long is gone.
SILENCE = timedelta(seconds=15)
OPINION_LIFE = timedelta(hours=1)

_WAITING, _RUNNING = Review.Status.WAITING, Review.Status.RUNNING


def find_review(replay: Replay) -> Review | None:
    return Review.objects.filter(**_subject(replay)).first()


def ask_for_review(replay: Replay) -> Review:
    """A game has one review, whoever asks. One that has failed goes to the back of the queue."""
    failed = Review.objects.filter(status=Review.Status.FAILED, **_subject(replay))
    failed.update(status=_WAITING, runs=0, asked_at=timezone.now())
    review, _is_new = Review.objects.get_or_create(**_subject(replay))
    _wake()
    return review


def reviews_ahead_of(review: Review) -> int:
    owed = Review.objects.filter(status__in=(_WAITING, _RUNNING))
    return owed.filter(asked_at__lt=review.asked_at).count()


def find_opinion(moves: Sequence[str]) -> Opinion | None:
    return Opinion.objects.filter(digest=_digest(moves)).first()


def ask_for_opinion(moves: Sequence[str]) -> Opinion:
    line = {"moves": " ".join(moves)}
    opinion, _is_new = Opinion.objects.get_or_create(digest=_digest(moves), defaults=line)
    _wake()
    return opinion


def owed_opinions() -> QuerySet[Opinion]:
    return Opinion.objects.filter(appraisal__isnull=True).order_by("pk")


def is_work_waiting() -> bool:
    return Review.objects.filter(status=_WAITING).exists() or owed_opinions().exists()


def claim() -> Review | None:
    """The review that has waited longest, which is now the caller's."""
    waiting = Review.objects.filter(status=_WAITING)
    while review := waiting.order_by("asked_at").first():
        mine = waiting.filter(pk=review.pk, runs=review.runs)
        if mine.update(status=_RUNNING, runs=F("runs") + 1, touched_at=timezone.now()):
            review.runs += 1
            return review
    return None


def touch(review: Review, **changes: object) -> bool:
    """Give a sign of life. False if the game is deleted, or another worker has been given it."""
    return bool(_held(review).update(touched_at=timezone.now(), **changes))


def give_up(review: Review) -> None:
    _release(_held(review))


def sweep() -> None:
    """Take back the reviews of dead workers, and wake a worker for whatever is waiting."""
    silent = Review.objects.filter(status=_RUNNING, touched_at__lt=timezone.now() - SILENCE)
    if silent.exists():
        _release(silent)
    old = Opinion.objects.filter(asked_at__lt=timezone.now() - OPINION_LIFE)
    if old.exists():
        old.delete()
    if is_work_waiting():
        _wake()


def _subject(replay: Replay) -> dict[str, Any]:
    return {"game" if isinstance(replay.source, Game) else "imported": replay.source}


def _digest(moves: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(moves).encode()).hexdigest()


def _held(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, runs=review.runs, status=_RUNNING)


def _release(running: QuerySet[Review]) -> None:
    running.filter(runs__gte=MAX_RUNS).update(status=Review.Status.FAILED, percent=0, analysis={})
    running.update(status=_WAITING, percent=0, analysis={})


def _wake() -> None:
    queues.send("reviews", TASK)
