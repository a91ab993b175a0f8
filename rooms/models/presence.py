"""Which web processes are running, and who is connected to them."""

from datetime import datetime

from django.db import models

from rooms.accounts.models import Player
from rooms.models.room import Room


class Pulse(models.Model):
    """One row: when any web process was last known to be up."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class Node(models.Model):
    """A web process. One write shows that all its sockets are alive; a crash stops that."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.pk)


class Connection(models.Model):
    """An open socket of a player: to a room in which they sit or, with no room, to the site."""

    node = models.ForeignKey(Node, on_delete=models.CASCADE)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="connections")
    room = models.ForeignKey(Room, null=True, on_delete=models.CASCADE, related_name="connections")
    is_hidden = models.BooleanField(default=False, db_default=False)
    # Not stored. For a socket that died without closing: when it was last known to be alive.
    silent_since: datetime | None = None
    # Not stored. For one whose end is recorded late: when that was.
    lost_at: datetime | None = None

    def __str__(self) -> str:
        return str(self.pk)


class Spectator(models.Model):
    """An open socket to a room in which its visitor has no seat."""

    node = models.ForeignKey(Node, on_delete=models.CASCADE)
    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="+")
    # The same for two tabs of one browser, which count as one.
    visitor = models.CharField(max_length=16)

    def __str__(self) -> str:
        return str(self.pk)
