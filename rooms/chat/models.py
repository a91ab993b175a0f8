"""What is said in a room. All of it belongs to seats, so it follows a guest into an account."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from rooms.models import Room, Seat


class Message(models.Model):
    """It has either a `text`, or the key of a `phrase`. `number` counts from 1 in each room."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+", db_index=False)
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    text = models.CharField(max_length=300, blank=True)
    phrase = models.CharField(max_length=20, blank=True)
    # The sender's own name for it, by which a repeat is known.
    key = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=("room", "number"), name="message_numbered_once"),
            models.UniqueConstraint(
                fields=("seat", "key"), condition=~Q(key=""), name="message_sent_once"
            ),
        ]

    def __str__(self) -> str:
        return self.text or self.phrase


class Chat(models.Model):
    """A room's count of messages. It outlives them, so that no number is used twice."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="chat")
    last_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.room_id)


class Reader(models.Model):
    """How far a seat's player has read, and whether they have muted their opponent."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    read_number = models.PositiveIntegerField(default=0)
    has_muted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.seat_id)
