"""A player's progress as a whole: merged into an account, downloaded, or forgotten."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Least

from puzzles.models import Attempt, DailyResult, Job, Result, Score
from rooms.accounts import deletion
from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player

_Row = TypeVar("_Row", Attempt, Score)


def merge(guest: Player, account: Player) -> None:
    """Keep the better of each pair of results, and every hint that either has seen."""
    lock_players(guest.pk, account.pk)
    helped = Score.objects.filter(player=guest, helped=True).values("version")
    Score.objects.filter(player=account, version__in=helped).update(helped=True)
    _merge_results(Score, "version", guest, account)
    # Dates that a change of time zone skipped stay forgiven.
    for day in DailyResult.objects.filter(player=guest, skipped__gt=0):
        DailyResult.objects.filter(player=account, date=day.date, skipped=0).update(
            skipped=day.skipped
        )
    _merge_results(DailyResult, "date", guest, account)
    # Where both have an attempt open, the guest's is the one on the screen.
    is_open = Attempt.objects.filter(is_open=True)
    twin = is_open.filter(player=guest, version=OuterRef("version"), scope=OuterRef("scope"))
    is_open.filter(Exists(twin), player=account).update(is_open=False)
    Job.objects.filter(attempt__player=guest).delete()
    Attempt.objects.filter(player=guest).update(player=account)


def _merge_results(
    model: type[Score | DailyResult], key: str, guest: Player, account: Player
) -> None:
    """A player has one result for each value of the field `key`."""
    guests, accounts = model.objects.filter(player=guest), model.objects.filter(player=account)
    same = {key: OuterRef(key)}

    def better(field: str) -> Least:
        other = Subquery(guests.filter(**same).values(field))
        return Least(Coalesce(field, other), Coalesce(other, field))

    in_both = accounts.filter(Exists(guests.filter(**same)))
    in_both.update(best=better("best"), best_unaided=better("best_unaided"))
    guests.filter(Exists(accounts.filter(**same))).delete()
    guests.update(player=account)


def collect(player: Player) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player=player).order_by("pk")
    scores = Score.objects.filter(player=player).order_by("pk")
    days = DailyResult.objects.filter(player=player).order_by("date").iterator()
    return {
        "puzzle_attempts": map(_attempt, _with_puzzles(attempts)),
        "puzzle_scores": (
            {**_version_fields(score), **_bests(score), "seen_a_hint": score.helped}
            for score in _with_puzzles(scores)
        ),
        "daily_puzzles": (
            {"date": str(day.date), "par": day.par, **_bests(day), "time_zone": day.zone}
            for day in days
        ),
    }


def _with_puzzles(rows: QuerySet[_Row]) -> Iterator[_Row]:
    unused = ("version__teams", "version__solution", "version__report")
    return rows.select_related("version__puzzle").defer(*unused).iterator(chunk_size=200)


def _version_fields(row: Attempt | Score) -> dict[str, Any]:
    version = row.version
    return {"puzzle": version.puzzle.slug, "version": version.number, "par": version.par}


def _bests(result: Result) -> dict[str, Any]:
    return {"best": result.best, "best_unaided": result.best_unaided}


def _attempt(attempt: Attempt) -> dict[str, Any]:
    return {
        **_version_fields(attempt),
        "played_in": attempt.scope,
        "placement": attempt.placement,
        "actions": attempt.actions,
        "status": attempt.status,
        "last_failure": attempt.failure or None,
        "hinted": attempt.hinted,
        "started_at": attempt.started_at.isoformat() if attempt.started_at else None,
    }


def forget(player: Player) -> bool:
    """Delete one batch. Returns whether more is left."""
    lock_players(player.pk)
    kinds = (Attempt, Score, DailyResult)
    return any(deletion.delete_some(kind.objects.filter(player=player)) for kind in kinds)
