"""One player at one version of a puzzle: the rows that every command and every page starts from."""

from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from functools import cached_property

from puzzles import days
from puzzles.models import Attempt, Daily, Job, Score, Version
from rooms.accounts.models import Player


@dataclass
class PlayContext:
    """Rows that do not exist yet are unsaved stand-ins, so that looking writes nothing."""

    player: Player | None
    version: Version
    scope: str
    zone: tzinfo = UTC

    @property
    def day(self) -> date | None:
        is_daily = self.scope not in (Attempt.LIST, Attempt.ARCHIVE, Attempt.TEST)
        return date.fromisoformat(self.scope) if is_daily else None

    @cached_property
    def counts_for(self) -> date | None:
        """The date whose daily a goal here solves. In the list, one begun yesterday still does."""
        if self.scope != Attempt.LIST:
            return self.day
        today = days.today(self.zone)
        own = Daily.objects.filter(version__puzzle=self.version.puzzle_id)
        last = own.filter(date__range=(today - days.DAY, today)).values_list("date", flat=True)
        if (day := last.first()) is None or day == today:
            return day
        yesterday = (days.start_of(day, self.zone), days.start_of(today, self.zone))
        attempts = Attempt.objects.filter(player=self.player, version=self.version)
        return day if attempts.filter(started_at__range=yesterday).exists() else None

    @property
    def is_scored(self) -> bool:
        return self.scope != Attempt.TEST

    @cached_property
    def attempt(self) -> Attempt:
        keys = {"player": self.player, "version": self.version, "scope": self.scope}
        return Attempt.objects.filter(is_open=True, **keys).first() or Attempt(**keys)

    @cached_property
    def score(self) -> Score:
        keys = {"player": self.player, "version": self.version}
        return (self.is_scored and Score.objects.filter(**keys).first()) or Score(**keys)

    @cached_property
    def hint_job(self) -> Job | None:
        return Job.objects.filter(attempt=self.attempt).first() if self.attempt.pk else None

    def mark_helped(self) -> None:
        if self.is_scored:
            self.score.helped = True
            self.score.save()
