"""Tactics, each player's tries at them, and how far each player has got."""

from dataclasses import astuple
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import tactics
from rooms.accounts.models import Player
from rooms.common.leased_jobs import LeasedJob
from rooms.ratings.services.glicko import Strength


class Rated(models.Model):
    """A Glicko-2 rating. A newcomer's begins among the easiest tactics."""

    rating = models.FloatField(_("rating"), default=850)
    deviation = models.FloatField(default=200)
    volatility = models.FloatField(default=Strength().volatility)

    class Meta:
        abstract = True

    @property
    def strength(self) -> Strength:
        return Strength(self.rating, self.deviation, self.volatility)

    @strength.setter
    def strength(self, strength: Strength) -> None:
        self.rating, self.deviation, self.volatility = astuple(strength)

    def rate(self, opponent: Strength, score: float) -> None:
        self.strength = self.strength.after_playing([(opponent, score)])
        self.save(update_fields=["rating", "deviation", "volatility"])


class Progress(Rated):
    """`rung` is the highest on the ladder of odds that the player has won."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    rung = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.player_id)


class Tactic(Rated):
    """`data` is a `games.tactics.Tactic` as JSON.

    One with an `owner` is a win that they missed. It is unrated, and offered to them alone, from
    `due_at` until they solve it without a slip.
    """

    code = models.CharField(_("code"), max_length=16, unique=True)
    data = models.JSONField()
    is_withdrawn = models.BooleanField(_("withdrawn"), default=False)
    owner = models.ForeignKey(Player, null=True, on_delete=models.CASCADE, related_name="+")
    due_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("wall tactic")
        verbose_name_plural = _("wall tactics")
        indexes = [
            models.Index(
                fields=("rating",),
                condition=Q(owner=None, is_withdrawn=False),
                name="tactic_offered",
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("tactic", args=[self.code])

    @cached_property
    def content(self) -> tactics.Tactic:
        return tactics.Tactic.from_json(self.data)


class Attempt(models.Model):
    """One player at one tactic. `line` is the right moves of their latest go, with the replies.

    `score` is that of the first try, and is empty until a wrong move, a telling hint or the end.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    tactic = models.ForeignKey(Tactic, on_delete=models.CASCADE, related_name="attempts")
    line = models.TextField(blank=True)
    is_finished = models.BooleanField(default=False)
    was_solved = models.BooleanField(default=False)
    saw_idea = models.BooleanField(default=False)
    score = models.FloatField(null=True)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("player", "tactic"), name="tactic_tried_once")
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.tactic_id}"


class MissedWin(LeasedJob):
    """A position from a player's game that may be a tactic. It stays, so that it is tried once."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    fen = models.CharField(max_length=80)
    start_fen = models.CharField(max_length=80, blank=True)
    moves = models.TextField(blank=True)
    tactic = models.OneToOneField(
        Tactic, null=True, on_delete=models.CASCADE, related_name="source"
    )
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("player", "fen"), name="missed_win_once")]
        indexes = [models.Index(fields=("status", "asked_at"), name="missed_win_queue")]

    def __str__(self) -> str:
        return self.fen
