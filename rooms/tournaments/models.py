"""A tournament, its entrants and its pairings. Standings are counted from these, never stored."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.pairing import POINTS
from rooms.accounts.models import Player
from rooms.models import TIME_CONTROLS, Game
from rooms.models.policy import TOURNAMENT, Policy
from rooms.models.room import new_code

MOST_ROUNDS = 30
LONGEST_PAUSE_SECONDS = 3600
USUAL_PAUSE_SECONDS = 15


class System(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round_robin", _("Round robin")


MOST_PLAYERS: dict[str, int] = {System.SWISS: 200, System.ROUND_ROBIN: 16}


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    RUNNING = "running", _("Under way")
    FINISHED = "finished", pgettext_lazy("a tournament", "Finished")


class EarlyEnd(models.TextChoices):
    ORGANISER = "organiser", _("The organiser ended it early.")
    TOO_FEW = "too_few", _("It ended early, because fewer than two players were left to pair.")
    ABSENCES = "absences", _("It stopped, because too many players missed their games.")
    NO_PAIRING = (
        "no_pairing",
        _(
            "It ended early, because no pairing was left: players would have had to meet twice, "
            "take another bye, or have one colour too often."
        ),
    )
    FORGOTTEN = "forgotten", _("It ended early, because the organiser did not go on with it.")


class Tournament(models.Model):
    """Its row is locked for every change but a game's own result, and before any of its rooms."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=60)
    # None once their account is deleted.
    organiser = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    system = models.CharField(max_length=12, choices=System)
    # A round robin's follows from its players, and is 0 until it starts.
    rounds = models.PositiveSmallIntegerField()
    time_control = models.CharField(max_length=5, choices=[(it, it) for it in TIME_CONTROLS])
    rated = models.BooleanField(default=False)
    # None if the organiser starts each round.
    pause_seconds = models.PositiveSmallIntegerField(null=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    early_end = models.CharField(max_length=10, choices=EarlyEnd, blank=True)
    # How many rounds have been paired.
    round = models.PositiveSmallIntegerField(default=0)
    is_round_in_play = models.BooleanField(default=False)
    next_round_at = models.DateTimeField(null=True)
    # Until then, one web process is pairing the next round and the others leave it alone.
    claimed_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = [
            models.Index(fields=("id",), condition=Q(is_round_in_play=True), name="round_in_play"),
            models.Index(
                fields=("next_round_at",),
                condition=Q(next_round_at__isnull=False),
                name="round_due",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    def is_organised_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.organiser_id

    @property
    def policy(self) -> Policy:
        return TOURNAMENT[self.time_control]

    @property
    def most_players(self) -> int:
        return MOST_PLAYERS[self.system]

    @property
    def is_between_rounds(self) -> bool:
        return self.status == Status.RUNNING and not self.is_round_in_play

    @property
    def has_rounds_left(self) -> bool:
        """Whether another round is to be paired."""
        return self.status != Status.FINISHED and (not self.round or self.round < self.rounds)

    @property
    def can_go_on(self) -> bool:
        """It stopped for want of players, who may come back."""
        return self.early_end == EarlyEnd.ABSENCES


class Attendance(models.TextChoices):
    PLAYING = "playing", _("Playing")
    SITTING_OUT = "sitting_out", _("Sits out")
    # They missed a first move, and are not paired until they say that they are back.
    AWAY = "away", _("Away")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    REMOVED = "removed", _("Removed")


class Entrant(models.Model):
    """It stores no name, so one that is changed, taken away or erased is so here too."""

    tournament = models.ForeignKey(
        Tournament, on_delete=models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    attendance = models.CharField(max_length=12, choices=Attendance, default=Attendance.PLAYING)
    has_missed_a_round = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("tournament", "player"), name="entrant_once")
        ]

    def __str__(self) -> str:
        return str(self.player)


class Pairing(models.Model):
    """One board of a round. A bye has no Orange and no game."""

    tournament = models.ForeignKey(
        Tournament, on_delete=models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    blue = models.ForeignKey(Entrant, on_delete=models.RESTRICT, related_name="as_blue")
    orange = models.ForeignKey(
        Entrant, null=True, on_delete=models.RESTRICT, related_name="as_orange"
    )
    game = models.OneToOneField(Game, null=True, on_delete=models.PROTECT, related_name="pairing")
    result = models.CharField(max_length=7, blank=True, choices=[(it, it) for it in POINTS])
    is_set_by_organiser = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=("tournament", "round", "board"), name="round_paired_once"
            ),
            models.CheckConstraint(
                condition=Q(orange=None, game=None)
                | Q(orange__isnull=False, game__isnull=False) & ~Q(blue=F("orange")),
                name="pairing_game_or_bye",
            ),
        ]
        indexes = [
            models.Index(fields=("tournament",), condition=Q(result=""), name="pairing_in_play")
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.board}"
