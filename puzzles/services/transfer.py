"""A player's progress as a whole: merged into an account, downloaded, or forgotten."""

from typing import Any

from puzzles.models import Attempt, DailyResult, Job, Result, Score
from puzzles.services.sitting import lock
from rooms.accounts.models import Player


def merge(guest: Player, account: Player) -> None:
    """Keep the better of each pair of results, and every hint that either has seen."""
    lock(guest.pk, account.pk)
    for score in Score.objects.filter(player=guest):
        kept, _created = Score.objects.get_or_create(player=account, version_id=score.version_id)
        kept.helped |= score.helped
        _absorb(kept, score)
    for result in DailyResult.objects.filter(player=guest):
        day, _created = DailyResult.objects.get_or_create(
            player=account, date=result.date, defaults={"par": result.par}
        )
        _absorb(day, result)
    # Where both have an attempt open, the guest's is the one on the screen.
    for attempt in Attempt.objects.filter(player=guest, is_open=True):
        rivals = Attempt.objects.filter(player=account, version_id=attempt.version_id)
        rivals.filter(scope=attempt.scope).update(is_open=False)
    Job.objects.filter(attempt__player=guest).delete()
    Attempt.objects.filter(player=guest).update(player=account)


def _absorb(kept: Result, other: Result) -> None:
    kept.improve(other.best, hinted=True)
    kept.improve(other.best_unaided, hinted=False)
    kept.save()
    other.delete()


def collect(player: Player) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player=player).select_related("version__puzzle")
    scores = Score.objects.filter(player=player).select_related("version__puzzle")
    days = DailyResult.objects.filter(player=player).order_by("date")
    return {
        "puzzle_attempts": [_attempt(attempt) for attempt in attempts.order_by("pk")],
        "puzzle_scores": [
            {**_which(score), **_bests(score), "seen_a_hint": score.helped} for score in scores
        ],
        "daily_puzzles": [{"date": str(day.date), "par": day.par, **_bests(day)} for day in days],
    }


def _which(row: Attempt | Score) -> dict[str, Any]:
    version = row.version
    return {"puzzle": version.puzzle.slug, "version": version.number, "par": version.par}


def _bests(result: Result) -> dict[str, Any]:
    return {"best": result.best, "best_unaided": result.best_unaided}


def _attempt(attempt: Attempt) -> dict[str, Any]:
    return {
        **_which(attempt),
        "played_in": attempt.scope,
        "placement": attempt.placement,
        "actions": attempt.actions,
        "status": attempt.status,
        "hinted": attempt.hinted,
        "started_at": attempt.started_at.isoformat() if attempt.started_at else None,
    }


def forget(player: Player) -> None:
    lock(player.pk)
    Attempt.objects.filter(player=player).delete()
    Score.objects.filter(player=player).delete()
    DailyResult.objects.filter(player=player).delete()
