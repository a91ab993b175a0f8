"""A goal's credit for its day, and the streaks that those days make."""

from dataclasses import dataclass
from datetime import date, datetime, tzinfo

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
    earlier = DailyResult.objects.filter(player=context.player, date__lt=day)
    last = earlier.order_by("date").last()
    if last is None:
        return 0
    moment, started = timezone.now(), context.attempt.started_at
    if started and started.astimezone(context.zone).date() == day:
        moment = started
    is_forgiven = _goes_on(last.date, days.zone_named(last.zone), day, context.zone, moment)
    return (day - last.date).days - 1 if is_forgiven else 0


def _goes_on(last: date, last_zone: tzinfo, day: date, zone: tzinfo, moment: datetime) -> bool:
    """Whether a goal for `day` continues a streak. Flying east can skip a date."""
    there, here = moment.astimezone(last_zone), moment.astimezone(zone)
    eastward = here.replace(tzinfo=None) - there.replace(tzinfo=None)
    # Half a day or more takes the whole of a date, as a night flight over the date line does.
    lost = max((eastward + days.DAY / 2).days, 0)
    return (there.date() - last).days <= 1 or (day - last).days <= 1 + lost


def streak(player: Player | None, zone: tzinfo | None = None) -> Streak:
    """Days in a row with a daily goal. Without `zone`, the player is where they last scored."""
    results = DailyResult.objects.filter(player=player).order_by("date")
    last, last_zone, run, longest = date.min, "UTC", 0, 0
    for day, skipped, name in results.values_list("date", "skipped", "zone"):
        run = run + 1 if (day - last).days <= 1 + skipped else 1
        last, last_zone, longest = day, name, max(longest, run)
    there = days.zone_named(last_zone)
    is_alive = _goes_on(last, there, days.today(zone or there), zone or there, timezone.now())
    return Streak(run if is_alive else 0, longest)
