"""What a player who is away on their move has been told, and when to look at the game again."""

from django.db import models
from django.db.models import Q

from rooms.models import Game


class Reminder(models.Model):
    """About the turn after `ply` moves. A later turn takes the row over.

    `check_at` may be too early, as after refunded downtime. What is due is read from the game.
    """

    game = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="+")
    ply = models.PositiveSmallIntegerField()
    check_at = models.DateTimeField(null=True)
    away_since = models.DateTimeField()
    has_notice = models.BooleanField(default=False)
    is_reminded = models.BooleanField(default=False)
    is_warned = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=("check_at",), condition=Q(check_at__isnull=False), name="reminder_due"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game_id}:{self.ply}"
