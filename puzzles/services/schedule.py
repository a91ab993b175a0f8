"""What staff do to the calendar of dailies. A date that has begun anywhere is never changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import count, islice

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from puzzles import days
from puzzles.models import Daily, Puzzle, Version
from puzzles.services import bulk, daily
from rooms.common.refusals import Refusal

# The calendar works out every pick up to the day that it shows.
HORIZON = timedelta(days=731)

# A date, and the id of the puzzle that the author saw on it.
Seen = tuple[date, int]


def days_to_come(puzzles: QuerySet[Puzzle] | list[Puzzle]) -> QuerySet[Daily]:
    """The days of these puzzles that can still be changed."""
    later = Daily.objects.filter(version__puzzle__in=puzzles, date__gt=days.last_begun())
    return later.order_by("date")


def free_days(first: date | None = None) -> Iterator[date]:
    """The days on which nothing is scheduled, from `first` or from the first that has not begun."""
    start = first or days.last_begun() + days.DAY
    taken = set(Daily.objects.filter(date__gte=start).values_list("date", flat=True))
    return (day for later in count() if (day := start + days.DAY * later) not in taken)


@transaction.atomic
def add(puzzle: Puzzle, day: date) -> None:
    """Give a published puzzle a day that has none yet. Today has none only on an empty site."""
    [version] = _live_versions([puzzle.pk])
    if day < days.today():
        raise Refusal("day_over", gettext("That day is over."))
    if day > days.today():
        _refuse_if_begun(day)
    stored, is_new = Daily.objects.get_or_create(date=day, defaults={"version": version})
    if not is_new:
        text = gettext("That day already has “%(title)s”.")
        raise Refusal("day_taken", text % {"title": stored.version.puzzle})


def add_many(puzzles: list[Puzzle], first: date) -> list[date]:
    """Give each the next free day from `first` on. One that has a day to come keeps just that."""
    with _changing(first):
        versions = _live_versions([puzzle.pk for puzzle in puzzles])
        planned = set(days_to_come(puzzles).values_list("version__puzzle", flat=True))
        versions = [version for version in versions if version.puzzle_id not in planned]
        dates = list(islice(free_days(first), len(versions)))
        Daily.objects.bulk_create(
            Daily(date=day, version=version) for day, version in zip(dates, versions, strict=True)
        )
    return dates


def move(seen: Seen, to: date) -> None:
    """The day that it leaves goes back to the site's choice."""
    with _changing(seen[0], to):
        [version] = _still_there([seen])
        Daily.objects.filter(date=seen[0]).delete()
        add(version.puzzle, to)


def swap(one: Seen, other: Seen) -> None:
    """Either may be the site's pick, which is then scheduled."""
    with _changing(one[0], other[0]):
        for (day, _), version in zip((other, one), _still_there([one, other]), strict=True):
            Daily.objects.update_or_create(date=day, defaults={"version": version})


def clear(seen: list[Seen]) -> int:
    """Leave these days to the site. Returns how many were scheduled."""
    dates = [day for day, _ in seen]
    with _changing(*dates):
        _still_there(seen)
        return Daily.objects.filter(date__in=dates).delete()[0]


@contextmanager
def _changing(*dates: date) -> Iterator[None]:
    try:
        with transaction.atomic():
            list(Daily.objects.select_for_update().filter(date__in=dates).order_by("date"))
            if max(dates) > days.last_begun() + HORIZON:
                raise Refusal("too_far", gettext("The calendar reaches two years ahead."))
            _refuse_if_begun(min(dates))
            yield
            # The day may have begun meanwhile.
            _refuse_if_begun(min(dates))
    except IntegrityError:
        raise _stale() from None


def _refuse_if_begun(day: date) -> None:
    if day <= days.last_begun():
        text = gettext("%(date)s has begun somewhere in the world, so it cannot be changed.")
        raise Refusal("day_begun", text % {"date": day.isoformat()})


def _stale() -> Refusal:
    return Refusal("stale", gettext("The calendar has changed since you saw it. Look again."))


def _still_there(seen: list[Seen]) -> list[Version]:
    picks = daily.outlook(max(seen)[0])
    if any(day not in picks or picks[day].version.puzzle_id != pk for day, pk in seen):
        raise _stale()
    return _live_versions([pk for _, pk in seen])


def _live_versions(ids: list[int]) -> list[Version]:
    """The puzzles stay locked, so that none is unpublished before its day is stored."""
    chosen = Puzzle.objects.filter(pk__in=bulk.id_list(ids)).select_for_update().order_by("pk")
    live = dict(chosen.values_list("pk", "live"))
    if not all(map(live.get, ids)):
        raise Refusal("not_published", gettext("Publish the puzzle first."))
    versions = Version.objects.only("puzzle").in_bulk(live.values())
    return [versions[live[pk]] for pk in ids]
