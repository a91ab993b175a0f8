"""One thing that a player is told."""

from django.db import models
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.models import Room


class Kind(models.TextChoices):
    YOUR_MOVE = "your_move"
    JOINED = "joined"
    CHALLENGE = "challenge"
    CHALLENGE_ACCEPTED = "challenge_accepted"
    CHALLENGE_DECLINED = "challenge_declined"
    REMATCH_OFFER = "rematch_offer"
    DRAW_OFFER = "draw_offer"
    TIME_LOW = "time_low"
    GAME_ENDED = "game_ended"
    MESSAGE = "message"
    MODERATION = "moderation"
    PAIRED = "paired"


# Each of these can say that it is the player's move.
TURN_KINDS = (Kind.YOUR_MOVE, Kind.JOINED, Kind.CHALLENGE_ACCEPTED, Kind.TIME_LOW, Kind.PAIRED)


class Notice(models.Model):
    """It is deleted once its game is seen, or it is no longer true. It holds no names or words.

    `seen_at` is when it was read in the inbox, after which it stays there but is not counted.
    """

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    cause = models.CharField(max_length=64)
    room = models.ForeignKey(Room, null=True, on_delete=models.CASCADE, related_name="+")
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("player", "cause"), name="notice_once")]

    def __str__(self) -> str:
        return self.cause
