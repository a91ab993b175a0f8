"""A player's unfinished games and open invitations."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from rooms.accounts.models import Player
from rooms.models import Game, Mode, Room, Seat
from rooms.services.table import side_of


@dataclass(frozen=True)
class Unfinished:
    game: Game
    opponent: Seat
    my_turn: bool


def unfinished_games(player: Player) -> list[Unfinished]:
    """Those waiting for the player first, then the latest. An untouched board is not a game yet."""
    games = (
        Game.objects.filter(ending="", room__seats__player=player)
        .filter(Q(ply__gt=0) | Q(room__mode=Mode.ONLINE))
        .select_related("room", "blue__player__user", "orange__player__user")
        .order_by("-turn_started_at")
    )
    found = [
        Unfinished(game, game.seat(side.other), side is game.turn)
        for game in dict.fromkeys(games)  # both seats of a shared device match
        for side in [side_of(game, player.pk)]
    ]
    return sorted(found, key=lambda entry: not entry.my_turn)


def open_invitations(player: Player) -> QuerySet[Room]:
    """Rooms of the player's that anyone with the link may still join."""
    alone = player.seats.filter(~Exists(Game.objects.filter(room=OuterRef("room"))))
    rooms = Room.objects.filter(pk__in=alone.values("room"), reserved_for=None)
    return rooms.order_by("-created_at")
