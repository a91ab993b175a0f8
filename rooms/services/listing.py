"""A player's unfinished games and open invitations."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from rooms.accounts.models import Player
from rooms.models import Game, Opponent, Room, Seat, rooms_against, rooms_where
from rooms.services import pictures
from rooms.services.actors import side_of


@dataclass(frozen=True)
class Unfinished:
    game: Game
    opponent: Seat
    my_turn: bool
    picture: pictures.Picture

    @property
    def plays_orange(self) -> bool:
        return self.opponent == self.game.blue and not self.opponent.shared

    @property
    def is_pressing(self) -> bool:
        """A person is waiting, or a clock is running: the game is offered ahead of a new one."""
        policy = self.game.room.policy
        return bool(policy.clock) or (policy.opponent is Opponent.PERSON and self.my_turn)


def unfinished_games(player: Player, *, pressing_first: bool = False) -> list[int]:
    """Those waiting for the player first, then the latest. An untouched board is not a game yet.

    Only their ids: `rows` fetches the rest for the few that are shown.
    """
    my_turn = Q(parity=0, blue__player=player) | Q(parity=1, orange__player=player)
    against_a_person = rooms_against(Opponent.PERSON, "room__")
    pressing = rooms_where(lambda kind: kind.clock, "room__") | (against_a_person & my_turn)
    firsts = [pressing, my_turn] if pressing_first else [my_turn]
    return list(
        Game.objects.filter(ending="", room__in=player.seats.values("room"))
        .filter(Q(ply__gt=0) | against_a_person)
        .alias(parity=F("ply") % 2)
        .order_by(*(Case(When(first, then=0), default=1) for first in firsts), "-turn_started_at")
        .values_list("pk", flat=True)
    )


def waiting_for(player_id: int) -> QuerySet[Game]:
    """Games between people in which it is the player's move, the most urgent first."""
    my_turn = Q(parity=0, blue__player=player_id) | Q(parity=1, orange__player=player_id)
    rooms = Seat.objects.filter(player=player_id).values("room")
    return (
        Game.objects.filter(rooms_against(Opponent.PERSON, "room__"), ending="", room__in=rooms)
        .alias(parity=F("ply") % 2)
        .filter(my_turn)
        .order_by(F("due_at").asc(nulls_last=True), "turn_started_at")
    )


def rows(player: Player, ids: Sequence[int]) -> list[Unfinished]:
    games = Game.objects.select_related("room", "blue__player__user", "orange__player__user")
    shown = sorted(games.filter(pk__in=ids), key=lambda game: ids.index(game.pk))
    boards = pictures.of_games(shown)
    return [
        Unfinished(game, game.seat(side.other), side is game.turn, boards[game.pk])
        for game in shown
        for side in [side_of(game, player.pk)]
    ]


def open_invitations(player: Player) -> QuerySet[Room]:
    """Rooms of the player's that anyone with the link may still join."""
    alone = player.seats.filter(~Exists(Game.objects.filter(room=OuterRef("room"))))
    rooms = Room.objects.filter(pk__in=alone.values("room"), reserved_for=None)
    return rooms.order_by("-created_at")
