"""What Master owes to reviews, and what it has answered."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.archive.models import ImportedGame
from rooms.common.leased_jobs import LeasedJob
from rooms.models import Game


class Review(LeasedJob):
    """`analysis` is a `games.analysis.Analysis`; while it runs, only the positions so far.

    It holds chances and moves, never the engine's scores, so it outlasts any engine.
    """

    SET_ON_RELEASE = {"percent": 0, "analysis": {}}
    SET_ON_END = {"asked_by": None}

    game = models.OneToOneField(Game, null=True, on_delete=models.CASCADE, related_name="+")
    imported = models.OneToOneField(
        ImportedGame, null=True, on_delete=models.CASCADE, related_name="+"
    )
    percent = models.PositiveSmallIntegerField(default=0)
    analysis = models.JSONField(default=dict)
    asked_at = models.DateTimeField(default=timezone.now)
    # Whose turn in the queue it takes. Emptied once it is no longer owed.
    asked_by = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(game=None, imported__isnull=False)
                | Q(game__isnull=False, imported=None),
                name="review_of_one_game",
            )
        ]
        indexes = [models.Index(fields=("status", "asked_at"), name="review_queue")]

    def __str__(self) -> str:
        return str(self.game or self.imported)


class Opinion(models.Model):
    """Master's `games.analysis.Appraisal` of a line that someone tried. Empty until it is given.

    With a `line_count`, the answer is instead a list of so many of the best lines from there.
    Their search may have a limit of its own, in `nodes`.
    """

    digest = models.CharField(max_length=64, unique=True)
    start_fen = models.CharField(max_length=80, blank=True, default="", db_default="")
    moves = models.TextField()
    line_count = models.PositiveSmallIntegerField(default=0, db_default=0)
    nodes = models.PositiveIntegerField(default=0, db_default=0)
    appraisal = models.JSONField(null=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    asked_by = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return self.moves
