"""A room with its seats and latest game: what every service reads and changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from games.rules import Side
from rooms.models import Game, Room, Seat
from rooms.refusals import Refusal

# Who acts: a player's id, or MASTER.
Actor = int | None
MASTER: Actor = None


@dataclass
class Table:
    room: Room
    seats: list[Seat]
    game: Game | None

    def seats_of(self, actor: Actor) -> list[Seat]:
        return [seat for seat in self.seats if seat.player_id == actor]

    def game_for(self, actor: Actor, number: int) -> Game:
        """The latest game, provided that the actor sits here and means that game."""
        if not self.seats_of(actor):
            raise Refusal("not_seated")
        if self.game is None:
            raise Refusal("not_started")
        if self.game.number != number:
            raise Refusal("stale")
        return self.game

    def live_game_for(self, actor: Actor, number: int) -> Game:
        game = self.game_for(actor, number)
        if game.is_over:
            raise Refusal("game_over")
        return game


def side_of(game: Game, actor: Actor) -> Side:
    """The colour of a seated actor; on a shared device, the side to move."""
    return game.turn if game.seat(game.turn).player_id == actor else game.turn.other


def read(code: str) -> Table:
    """The table, unlocked. Its version is read first, so the rest is never older than that."""
    return _load(Room.objects.all(), code)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """One transaction in which nobody else changes the room. A `Refusal` undoes it."""
    with transaction.atomic():
        yield _load(Room.objects.select_for_update(no_key=True), code)


def _load(rooms: QuerySet[Room], code: str) -> Table:
    try:
        room = rooms.get(code=code)
    except Room.DoesNotExist:
        raise Refusal("no_room") from None
    game = room.games.order_by("-number").first()
    seats = list(room.seats.select_related("player__user").order_by("number"))
    if game:
        by_id = {seat.pk: seat for seat in seats}
        game.blue, game.orange = by_id[game.blue_id], by_id[game.orange_id]
    return Table(room, seats, game)
