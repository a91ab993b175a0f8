"""Who may read a room's chat, and who may write in it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from rooms.accounts.models import Block, Player
from rooms.chat.services.refusals import refused
from rooms.common.compiled_query import CompiledQuery
from rooms.common.refusals import Refusal
from rooms.models import Opponent, Seat
from rooms.services import refusals as room_refusals
from rooms.services import state
from rooms.services.actors import Actor
from rooms.services.loading import LoadedRoom


def own_seat(loaded: LoadedRoom, actor: Actor) -> Seat:
    """Refuses a spectator, and anyone in a room that is not for two people."""
    seats = loaded.seats_of(actor)
    if not seats:
        raise room_refusals.refused("not_seated")
    if loaded.room.policy.opponent is not Opponent.PERSON:
        raise room_refusals.refused("online_only")
    return seats[0]


def refusal_to_write(loaded: LoadedRoom, seat: Seat) -> Refusal | None:
    return refusals_to_write([(loaded, seat)])[seat.pk]


def refusals_to_write(places: Sequence[tuple[LoadedRoom, Seat]]) -> dict[int, Refusal | None]:
    """By the id of the seat."""
    if not places:
        return {}
    seated = {seat.player_id for loaded, _seat in places for seat in loaded.seats}
    # Read afresh: a socket may have been open since before staff acted.
    players = {
        pk: Player(pk=pk, user_id=user_id, muted_until=muted, suspended_until=suspended)
        for pk, user_id, muted, suspended in _standings(seated)
    }
    users = {player.user_id for player in players.values() if player.user_id}
    blocks = set(map(frozenset, _blocks_among(users)))
    deleted = state.deleted_players(
        LoadedRoom(places[0][0].room, [s for l, _ in places for s in l.seats], None)
    )

    def refusal(loaded: LoadedRoom, seat: Seat) -> Refusal | None:
        if loaded.game is None:
            return room_refusals.refused("not_started")
        writer, opponent = players[seat.player_id], players[loaded.seats[1 - seat.number].player_id]
        if writer.is_suspended:
            return refused("suspended")
        if writer.is_muted:
            return refused("muted")
        if writer.pk in deleted or opponent.pk in deleted:
            return refused("opponent_deleted")
        if {writer.user_id, opponent.user_id} in blocks:
            return refused("blocked")
        return None

    return {seat.pk: refusal(loaded, seat) for loaded, seat in places}


@CompiledQuery
def _standings(players: Any) -> QuerySet[Player, Any]:
    found = Player.objects.filter(pk__in=players)
    return found.values_list("pk", "user", "muted_until", "suspended_until")


@CompiledQuery
def _blocks_among(users: Any) -> QuerySet[Block, Any]:
    blocks = Block.objects.filter(blocker__in=users, blocked__in=users)
    return blocks.values_list("blocker", "blocked")
