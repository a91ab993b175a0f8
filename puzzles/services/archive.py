"""The dailies of days that are over, a month at a time."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from puzzles import days, months
from puzzles.models import Attempt, Daily, DailyResult, Score
from puzzles.services import progress
from rooms.accounts.models import Player


@dataclass(frozen=True)
class Day:
    daily: Daily
    score: Score | None
    on_the_day: bool

    @property
    def mark(self) -> str:
        return progress.mark(self.score, self.daily.version.par)


def dailies(today: date) -> QuerySet[Daily]:
    """A puzzle that staff have unpublished is left out."""
    past = Daily.objects.filter(date__lt=today, version__puzzle__live__isnull=False)
    return past.select_related("version__puzzle")


def context(player: Player | None, today: date, wanted: str | None) -> dict[str, object]:
    oldest, newest = dailies(today).last(), dailies(today).first()
    if not (oldest and newest):
        return {}
    month = months.chosen(wanted, newest.date, oldest.date, newest.date)
    shown = list(dailies(today).filter(date__in=month.days))
    goals = Score.objects.filter(player=player, best__isnull=False)
    scores = {it.version_id: it for it in goals.filter(version__in=[it.version for it in shown])}
    results = DailyResult.objects.filter(player=player, date__in=month.days)
    credited = set(results.values_list("date", flat=True))
    return {
        "month": month,
        "days": [Day(it, scores.get(it.version_id), it.date in credited) for it in shown],
    }


def can_finish_yesterday(player: Player | None, today: date) -> bool:
    """Whether the player began it on its day and has not scored. It then still counts."""
    day = today - days.DAY
    begun = Attempt.objects.filter(player=player, scope=day.isoformat(), version__dailies__date=day)
    return begun.exists() and not DailyResult.objects.filter(player=player, date=day).exists()
