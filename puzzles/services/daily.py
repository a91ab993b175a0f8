"""Which puzzle each date has. It is the same everywhere, and fixed once the date has begun."""

import hashlib
from collections import deque
from dataclasses import dataclass
from datetime import date, tzinfo
from enum import StrEnum

from django.db.models import Max, QuerySet

from puzzles import days
from puzzles.catalogue import _week as week
from puzzles.models import Attempt, Daily, Level, Puzzle, Version
from rooms.accounts.models import Player

# For a puzzle whose level staff have set, or that has no rating.
_WEEKDAY_OF_LEVEL = {Level.LESSON: 0, Level.EASY: 1, Level.MEDIUM: 3, Level.HARD: 5}


class Source(StrEnum):
    STORED = "stored"
    STOCK = "stock"
    # Nothing unseen is left, so players may know the puzzle.
    REPEAT = "repeat"


@dataclass(frozen=True)
class Pick:
    version: Version
    source: Source


def puzzle_of(day: date) -> Daily | None:
    """Chosen now if the day is under way and has none. None if nothing is published."""
    stored = Daily.objects.select_related("version__puzzle").filter(date=day)
    if (daily := stored.first()) or day not in days.under_way():
        return daily
    for each, pick in outlook(day).items():
        Daily.objects.get_or_create(date=each, defaults={"version": pick.version})
    return stored.first()


def fix_days_under_way() -> None:
    for day in days.under_way():
        puzzle_of(day)


def outlook(last: date) -> dict[date, Pick]:
    """The puzzle of each date from those under way to `last`, if staff change nothing."""
    first = days.under_way()[0]
    stored = Daily.objects.filter(date__range=(first, last)).select_related("version__puzzle")
    light = stored.defer("version__teams", "version__solution", "version__report")
    picks = {daily.date: Pick(daily.version, Source.STORED) for daily in light}
    chooser = _Chooser()
    for day in days.span(first, last):
        if day not in picks and (pick := chooser.take(day)):
            picks[day] = pick
    return dict(sorted(picks.items()))


def published() -> QuerySet[Puzzle]:
    puzzles = Puzzle.objects.filter(live__isnull=False).select_related("live")
    return puzzles.defer("live__teams", "live__solution", "live__report")


def weekday_of(puzzle: Puzzle) -> int:
    """The day of the week that a published puzzle suits."""
    rating = puzzle.live.rating if puzzle.live and puzzle.level is None else None
    return _WEEKDAY_OF_LEVEL[puzzle.difficulty] if rating is None else week.weekday_of(rating)


def last_dates() -> dict[Puzzle, date | None]:
    """The published puzzles in their order, each with the latest date that it has as the daily."""
    puzzles = published().annotate(last=Max("versions__dailies__date")).order_by("order", "pk")
    return {puzzle: puzzle.last for puzzle in puzzles}


def stock(dates: dict[Puzzle, date | None]) -> list[deque[Puzzle]]:
    """The daily-only puzzles that have no date, by the day that each suits, from Monday."""
    by_day: list[deque[Puzzle]] = [deque() for _ in range(week.DAYS)]
    for puzzle, last in dates.items():
        if puzzle.daily_only and not last:
            by_day[weekday_of(puzzle)].append(puzzle)
    return by_day


class _Chooser:
    """Hands out the stock in its order, and then whatever has waited longest."""

    def __init__(self) -> None:
        dates = last_dates()
        self._last_used = {puzzle: last or date.min for puzzle, last in dates.items()}
        self._stock = stock(dates)

    def take(self, day: date) -> Pick | None:
        nearest = sorted(range(week.DAYS), key=lambda weekday: abs(weekday - day.weekday()))
        unseen = next((self._stock[weekday] for weekday in nearest if self._stock[weekday]), None)
        puzzle = unseen.popleft() if unseen else self._longest_waiting(day)
        if puzzle is None or puzzle.live is None:
            return None
        self._last_used[puzzle] = day
        puzzle.live.puzzle = puzzle
        return Pick(puzzle.live, Source.REPEAT if unseen is None else Source.STOCK)

    def _longest_waiting(self, day: date) -> Puzzle | None:
        """Lessons come last, and the date shuffles those that tie."""
        # A daily-only puzzle that is scheduled for later must not be seen early.
        waits = {
            puzzle: (puzzle.level == Level.LESSON, last)
            for puzzle, last in self._last_used.items()
            if not (puzzle.daily_only and last > day)
        }
        longest = min(waits.values(), default=None)
        return min(
            (puzzle for puzzle, wait in waits.items() if wait == longest),
            key=lambda puzzle: hashlib.sha256(f"{day} {puzzle.slug}".encode()).digest(),
            default=None,
        )


def is_open(player: Player | None, version: Version, scope: str, zone: tzinfo) -> bool:
    """Today's can be played and yesterday's finished. So can one begun further east."""
    today = days.today(zone)
    dates = {day.isoformat(): day for day in days.span(today - days.DAY, days.last_begun())}
    if scope not in dates or not version.dailies.filter(date=dates[scope]).exists():
        return False
    return dates[scope] <= today or Attempt.objects.filter(player=player, scope=scope).exists()
