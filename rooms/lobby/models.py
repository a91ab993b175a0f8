"""Challenges between friends, and the tickets of players waiting for a quick match."""

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least

from rooms.accounts.models import Player, User
from rooms.models import Room


class Status(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Challenge(models.Model):
    """Two people's latest challenge. Once answered, it stays until its sender has seen that."""

    sender = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    recipient = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    room = models.OneToOneField(Room, null=True, on_delete=models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(sender=F("recipient")), name="challenge_of_two"),
            models.CheckConstraint(
                condition=Q(status=Status.DECLINED, room=None)
                | Q(status__in=(Status.OPEN, Status.ACCEPTED), room__isnull=False),
                name="challenge_has_room_unless_declined",
            ),
            models.UniqueConstraint(
                Least("sender", "recipient"),
                Greatest("sender", "recipient"),
                name="challenge_one_a_pair",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sender}, {self.recipient}"


class Ticket(models.Model):
    """A player's search, shared by their tabs. It ends by being given a room."""

    player = models.OneToOneField(Player, on_delete=models.CASCADE, related_name="+")
    rating = models.FloatField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    room = models.ForeignKey(Room, null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.player)
