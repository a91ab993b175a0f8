"""A player's unfinished games, invitations and challenges."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.common.compiled_query import CompiledQuery
from rooms.models import Game, Opponent, Room, Seat, rooms_against, rooms_where
from rooms.services import pictures
from rooms.services.actors import side_of

_URGENT = timedelta(hours=6)
_TO_MOVE = (F("ply") + F("first_side")) % 2
_MOST_URGENT_FIRST = (F("due_at").asc(nulls_last=True), "turn_started_at")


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
        """A person is waiting, or the clock is live: the game is offered ahead of a new one."""
        policy = self.game.room.policy
        return bool(policy.clock) or (policy.opponent is Opponent.PERSON and self.my_turn)

    @cached_property
    def time_left(self) -> timedelta | None:
        """For the player's move. None if it is not their turn, or if it has no deadline."""
        if self.game.due_at is None or not self.my_turn:
            return None
        return max(self.game.due_at - timezone.now(), timedelta())

    @property
    def is_urgent(self) -> bool:
        return self.time_left is not None and self.time_left < _URGENT


def unfinished_games(player: Player, *, pressing_first: bool = False) -> list[int]:
    """Those waiting for the player first, and the most urgent of them first.

    An untouched board is not a game yet. Only their ids: `rows` fetches the rest for the few that
    are shown.
    """
    my_turn, against_a_person = _is_turn_of(player.pk), rooms_against(Opponent.PERSON, "room__")
    is_live = rooms_where(lambda kind: kind.clock, "room__")
    groups = [against_a_person & my_turn, *([is_live] if pressing_first else []), my_turn]
    return list(
        _unfinished(player.pk)
        .filter(Q(ply__gt=0) | against_a_person)
        .order_by(
            Case(*(When(group, then=n) for n, group in enumerate(groups)), default=len(groups)),
            # Master's `due_at` is nobody's deadline.
            Case(When(against_a_person, then="due_at")).asc(nulls_last=True),
            Case(When(groups[0], then="turn_started_at")),
            "-turn_started_at",
        )
        .values_list("pk", flat=True)
    )


def waiting_for(player_id: int) -> QuerySet[Game]:
    """Games between people in which it is the player's move, the most urgent first."""
    return (
        _unfinished(player_id)
        .filter(rooms_against(Opponent.PERSON, "room__"), _is_turn_of(player_id))
        .order_by(*_MOST_URGENT_FIRST)
    )


def rooms_waiting_for(player_ids: Collection[int]) -> dict[int, list[str]]:
    """For each player, the codes of the rooms of `waiting_for`."""
    codes: dict[int, list[str]] = {player_id: [] for player_id in player_ids}
    for mover, code in _movers(set(player_ids)):
        if mover in codes:
            codes[mover].append(code)
    return codes


@CompiledQuery
def _movers(players: Any) -> QuerySet[Game, Any]:
    rooms = Seat.objects.filter(player__in=players).values("room")
    return (
        Game.objects.filter(rooms_against(Opponent.PERSON, "room__"), ending="", room__in=rooms)
        .alias(to_move=_TO_MOVE)
        .annotate(mover=Case(When(to_move=0, then="blue__player"), default="orange__player"))
        .order_by(*_MOST_URGENT_FIRST)
        .values_list("mover", "room__code")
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


def invitations(player: Player) -> QuerySet[Room]:
    """Rooms with an empty seat: first the challenges to the player, then the player's own.

    The former have a `challenger`, who is named as an account.
    """
    has_game = Exists(Game.objects.filter(room=OuterRef("room")))
    own = player.seats.filter(~has_game).values("room")
    kept = player.reserved_rooms.filter(games=None).values("pk")
    host = Seat.objects.filter(room=OuterRef("pk"), number=0).exclude(player=player)
    return (
        Room.objects.filter(Q(pk__in=own) | Q(pk__in=kept))
        .annotate(challenger=Subquery(host.values("player__user__username")))
        .select_related("reserved_for__user")
        .order_by(Case(When(reserved_for=player, then=0), default=1), "-created_at")
    )


def _unfinished(player_id: int) -> QuerySet[Game]:
    rooms = Seat.objects.filter(player=player_id).values("room")
    return Game.objects.filter(ending="", room__in=rooms).alias(to_move=_TO_MOVE)


def _is_turn_of(player_id: int) -> Q:
    return Q(to_move=0, blue__player=player_id) | Q(to_move=1, orange__player=player_id)
