"""What is said in a room."""

from django.db import models
from django.utils import timezone

from rooms.models import Room, Seat


class Message(models.Model):
    """It has either a `text`, or the key of a `phrase`. `number` counts from 1 in each room."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+", db_index=False)
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    text = models.CharField(max_length=300, blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("room", "number"), name="message_numbered_once")
        ]

    def __str__(self) -> str:
        return self.text or self.phrase
