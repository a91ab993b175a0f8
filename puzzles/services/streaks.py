"""A goal's credit for its day, and the streaks that those days make."""

from dataclasses import dataclass
from datetime import date, tzinfo

from django.utils import timezone

from puzzles import days
from puzzles.models import DailyResult
from puzzles.services.play_context import PlayContext
from rooms.accounts.models import Player


@dataclass(frozen=True)
class Streak:
    current: int
    longest: int


def credit(context: PlayContext, day: date) -> None:
    """A date has one result, so a player who flies west and has it twice counts it once."""
    attempt, par = context.attempt, context.version.par or 0
    result, _created = DailyResult.objects.get_or_create(
        player=attempt.player,
        date=day,
        defaults={"par": par, "zone": str(context.zone), "skipped": _skipped(context, day)},
    )
    # The list may have newer teams than the daily, and moves on one say nothing of the other.
    if result.par == par:
        result.improve(attempt.moves, hinted=attempt.hinted)
        result.save()


def _skipped(context: PlayContext, day: date) -> int:
    """Flying east can jump a date. That is forgiven if the streak was alive in the old zone."""
    earlier = DailyResult.objects.filter(player=context.player, date__lt=day)
    last = earlier.order_by("date").last()
    if last is None:
        return 0
    moment = timezone.now()
    started = context.attempt.started_at
    if started and started.astimezone(context.zone).date() == day:
        moment = started
    was_alive = moment.astimezone(days.zone_named(last.zone)).date() <= last.date + days.DAY
    return (day - last.date).days - 1 if was_alive else 0


def streak(player: Player | None, zone: tzinfo | None = None) -> Streak:
    """Days in a row with a daily goal.

    It lasts until the day after the last goal is over, both where that was scored and in `zone`.
    """
    results = DailyResult.objects.filter(player=player).order_by("date")
    last, last_zone, run, longest = date.min, "UTC", 0, 0
    for day, skipped, name in results.values_list("date", "skipped", "zone"):
        run = run + 1 if (day - last).days <= 1 + skipped else 1
        last, last_zone, longest = day, name, max(longest, run)
    today = min(days.today(each) for each in (zone, days.zone_named(last_zone)) if each)
    return Streak(run if today <= last + days.DAY else 0, longest)
