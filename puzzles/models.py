"""Puzzles, the versions of their teams, and what players have done with them."""

from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.deletion import Collector
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from puzzles import days, rules, shipped_texts
from puzzles.catalogue._week import HARD_RATING, MEDIUM_RATING
from rooms.accounts.models import Player
from rooms.common.leased_jobs import LeasedJob


class Level(models.IntegerChoices):
    LESSON = 0, _("Lesson")
    EASY = 1, _("Easy")
    MEDIUM = 2, _("Medium")
    HARD = 3, _("Hard")


class Puzzle(models.Model):
    """What stays the same puzzle through edits. Its teams are in its versions."""

    title = models.CharField(_("title"), max_length=rules.MAX_LENGTHS["title"])
    slug = models.SlugField(_("slug"), max_length=rules.MAX_LENGTHS["slug"], unique=True)
    hint = models.CharField(_("hint"), max_length=rules.MAX_LENGTHS["hint"], blank=True)
    level = models.SmallIntegerField(_("difficulty"), choices=Level, null=True, blank=True)
    order = models.PositiveSmallIntegerField(_("place in the list"), default=1000)
    daily_only = models.BooleanField(_("daily only"), default=False, db_default=False)
    # What the editor shows, and what players get. A draft has no live version.
    latest = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    live = models.ForeignKey(
        "Version", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    class Meta:
        ordering = ["order", "pk"]
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("puzzles:play", args=[self.slug])

    @property
    def difficulty(self) -> Level:
        return self.difficulty_of(self.live or self.latest)

    def difficulty_of(self, version: "Version | None") -> Level:
        """The level that staff gave it, or else its rating's. Until it is rated, par decides."""
        if self.level is not None:
            return Level(self.level)
        if version and version.rating is not None:
            return Level(1 + (version.rating >= MEDIUM_RATING) + (version.rating >= HARD_RATING))
        par = (version and version.par) or 0
        return Level.EASY if par <= 5 else Level.MEDIUM if par <= 7 else Level.HARD

    @property
    def shown_title(self) -> str:
        """That of the published teams."""
        return self.texts_of(self.live)[0]

    def texts_of(self, version: "Version | None") -> tuple[str, str]:
        """The title and the hint that go with these teams, in the reader's language."""
        texts = version if version and version.title and version.pk != self.latest_id else self
        return (
            shipped_texts.translated(self.slug, texts.title),
            shipped_texts.translated(self.slug, texts.hint),
        )

    @property
    def listing(self) -> rules.Listing:
        difficulty = None if self.level is None else rules.DIFFICULTIES[self.level]
        return rules.Listing(difficulty, self.order, self.daily_only)


class Version(models.Model):
    """One line-up of attackers and defenders. It never changes, so scores on it stay true."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    teams = models.JSONField()
    # Once the solver has finished. A solved version without a par has no goal.
    solved = models.BooleanField(default=False)
    par = models.PositiveSmallIntegerField(null=True)
    solution = models.JSONField(null=True)
    report = models.JSONField(null=True)
    ideas = models.JSONField(null=True)
    rating = models.PositiveSmallIntegerField(null=True)
    published_at = models.DateTimeField(null=True)
    # The puzzle's own title and hint go with its latest teams. Earlier teams keep theirs here.
    title = models.CharField(max_length=rules.MAX_LENGTHS["title"], default="", db_default="")
    hint = models.CharField(max_length=rules.MAX_LENGTHS["hint"], default="", db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["puzzle", "number"], name="version_number_once"),
            models.CheckConstraint(
                condition=Q(published_at=None) | Q(par__isnull=False), name="published_has_par"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.puzzle} v{self.number}"

    @property
    def is_proven(self) -> bool:
        """Whether the solver has left nothing to find out."""
        is_measured = "points" in (self.report or {}) and self.rating is not None
        return self.solved and (not self.par or is_measured)

    @property
    def shown_title(self) -> str:
        return self.puzzle.texts_of(self)[0]

    @property
    def shown_hint(self) -> str:
        return self.puzzle.texts_of(self)[1]

    @property
    def difficulty(self) -> Level:
        return self.puzzle.difficulty_of(self)

    @cached_property
    def parsed(self) -> rules.Puzzle:
        """For the rules, which have no use for the real slug and title."""
        return rules.parse_puzzle({"format": 1, "slug": "teams", "title": "Teams", **self.teams})


class LoadedEntry(models.Model):
    """A catalogue entry that has been loaded once, and so is never loaded again."""

    slug = models.CharField(max_length=rules.MAX_LENGTHS["slug"], primary_key=True)

    def __str__(self) -> str:
        return self.slug


def _cascade_unless_today(
    collector: Collector, field: "models.Field[Any, Any]", dailies: Any, using: str
) -> None:
    """A puzzle is promised until its day is over everywhere. A streak outlives the older ones."""
    if current := [daily for daily in dailies if daily.date in days.under_way()]:
        raise models.ProtectedError("This is today's daily puzzle.", set(current))
    models.CASCADE(collector, field, dailies, using)


class Daily(models.Model):
    """The puzzle of one date. Once that date has begun anywhere, the row never changes."""

    date = models.DateField(_("date"), unique=True)
    version = models.ForeignKey(Version, _cascade_unless_today, related_name="dailies")

    class Meta:
        ordering = ["-date"]
        verbose_name = _("daily puzzle")
        verbose_name_plural = _("daily puzzles")

    def __str__(self) -> str:
        return f"{self.date}: {self.version.puzzle}"


class Attempt(models.Model):
    """A placement and the accepted actions since. Retry closes it and opens another."""

    LIST, ARCHIVE, TEST = "list", "archive", "test"

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts")
    version = models.ForeignKey(Version, models.CASCADE, related_name="attempts")
    # Where it is played: one of those, or a daily's ISO date. Each has its own open attempt.
    scope = models.CharField(max_length=10)
    is_open = models.BooleanField(default=True)
    # Counts every change, through retries too. A command names the revision that it answers.
    revision = models.PositiveIntegerField(default=0)
    placement = models.JSONField(default=dict)
    actions = models.JSONField(default=list)
    # The rules' verdict on the two fields above, kept so that the database can count goals.
    status = models.CharField(max_length=16, default="playing")
    moves = models.PositiveIntegerField(default=0)
    hinted = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    # How it last went wrong, and the defender who did it. Undo leaves these, for the authors.
    failure = models.CharField(max_length=16, default="", db_default="")
    failed_by = models.CharField(max_length=rules.MAX_LENGTHS["name"], default="", db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "version", "scope"],
                condition=Q(is_open=True),
                name="one_open_attempt",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.version}"


class Result(models.Model):
    """The fewest moves to a goal, with any help and with none."""

    best = models.PositiveIntegerField(null=True)
    best_unaided = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def best_is_hinted(self) -> bool:
        return self.best != self.best_unaided

    def improve(self, moves: int, *, hinted: bool) -> None:
        self.best = min(moves, self.best or moves)
        if not hinted:
            self.best_unaided = min(moves, self.best_unaided or moves)


class Score(Result):
    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_scores")
    version = models.ForeignKey(Version, models.CASCADE, related_name="scores")
    # What has been seen cannot be unseen: every later goal on this version counts as hinted.
    helped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "version"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.player}: {self.version}"


class DailyResult(Result):
    """A goal on a day's puzzle. It names no puzzle, so deleting one breaks no streak."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_results")
    date = models.DateField(db_index=True)
    par = models.PositiveSmallIntegerField()
    # The player's time zone then, and how many dates before this one a change of zone skipped.
    zone = models.CharField(max_length=64, default="UTC", db_default="UTC")
    skipped = models.PositiveSmallIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "date"], name="one_daily_result")]

    def __str__(self) -> str:
        return f"{self.player}: {self.date}"


class Job(LeasedJob):
    """Work that is owed by the solver."""

    class Kind(models.TextChoices):
        HINT = "hint"
        SOLVE = "solve"
        GENERATE = "generate"
        RESTOCK = "restock"

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        EXHAUSTED = "exhausted"
        FAILED = "failed"

    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="+")
    version = models.OneToOneField(Version, models.CASCADE, null=True, related_name="+")
    question = models.JSONField()
    answer = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def is_owed(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.RUNNING)

    def store_answer(self, answer: dict[str, Any]) -> bool:
        """False if the job is no longer this worker's."""
        status = self.Status.EXHAUSTED if answer.get("exhausted") else self.Status.DONE
        return self.finish(status, answer=answer)
