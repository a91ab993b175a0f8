"""The daily puzzle: one for each UTC date, the same for everyone."""

import hashlib
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext, ngettext

from puzzles.models import Daily, DailyResult, Level, Puzzle, Version, today
from rooms.common.refusals import Refusal


def todays_puzzle() -> Daily | None:
    """Today's puzzle, chosen now if nobody scheduled one. None if nothing is published."""
    day = today()
    if daily := Daily.objects.select_related("version__puzzle").filter(date=day).first():
        return daily
    version = _choose(day)
    return (
        Daily.objects.get_or_create(date=day, defaults={"version": version})[0] if version else None
    )


def next_at() -> datetime:
    """When today ends, which for most players is not their own midnight."""
    return datetime.combine(today() + timedelta(days=1), time.min, UTC)


def _choose(day: date) -> Version | None:
    """Whichever has waited longest, lessons last; the date shuffles those that tie."""
    published = Puzzle.objects.filter(live__isnull=False).annotate(
        last=Max("versions__dailies__date")
    )
    puzzle = min(
        published,
        key=lambda puzzle: (
            puzzle.level == Level.LESSON,
            puzzle.last or date.min,
            hashlib.sha256(f"{day} {puzzle.slug}".encode()).digest(),
        ),
        default=None,
    )
    return puzzle.live if puzzle else None


def is_open(version: Version, scope: str) -> bool:
    """Today's can be played, and yesterday's finished."""
    days = {day.isoformat(): day for day in (today(), today() - timedelta(days=1))}
    return scope in days and version.dailies.filter(date=days[scope]).exists()


def first_free_day() -> date:
    taken = set(Daily.objects.filter(date__gt=today()).values_list("date", flat=True))
    day = today() + timedelta(days=1)
    while day in taken:
        day += timedelta(days=1)
    return day


@transaction.atomic
def schedule(puzzle: Puzzle, day: date) -> None:
    """Give a published puzzle a day that has none yet."""
    version = Puzzle.objects.select_for_update().get(pk=puzzle.pk).live
    if version is None:
        raise Refusal("not_published", gettext("Publish the puzzle first."))
    if day < today():
        raise Refusal("day_over", gettext("That day is over."))
    daily, is_new = Daily.objects.get_or_create(date=day, defaults={"version": version})
    if not is_new:
        raise Refusal(
            "day_taken",
            gettext("That day already has “%(title)s”.") % {"title": daily.version.puzzle},
        )


def share_text(result: DailyResult, streak: int, link: str) -> str:
    """How it went, with no player, square or kind of action in it."""
    over = (result.best or 0) - result.par
    if over:
        verdict = "⚽ " + ngettext("Goal, %d move over par", "Goal, %d moves over par", over) % over
    else:
        verdict = "⭐ " + gettext("Goal at par")
    if result.best_is_hinted:
        verdict += " 💡 " + gettext("with a hint")
    lines = [
        gettext("Wallpass daily puzzle, %(date)s") % {"date": result.date.isoformat()},
        verdict,
    ]
    if streak:
        lines.append("🔥 " + ngettext("%d day in a row", "%d days in a row", streak) % streak)
    return "\n".join([*lines, link])
