"""Who may read a room's chat, and who may write in it."""

from collections.abc import Sequence

from rooms.accounts.standing import Standing
from rooms.chat.services.refusals import refused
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
    seats = [seat for loaded, _own in places for seat in loaded.seats]
    # Read afresh: a socket may have been open since before staff acted.
    standing, deleted = Standing({seat.player_id for seat in seats}), state.deleted_players(seats)

    def refusal(loaded: LoadedRoom, seat: Seat) -> Refusal | None:
        if loaded.game is None:
            return room_refusals.refused("not_started")
        writer = standing.players[seat.player_id]
        opponent = standing.players[loaded.seats[1 - seat.number].player_id]
        if writer.is_suspended:
            return refused("suspended")
        if writer.is_muted:
            return refused("muted")
        if writer.pk in deleted or opponent.pk in deleted:
            return refused("opponent_deleted")
        if standing.is_blocked(writer, opponent):
            return refused("blocked")
        return None

    return {seat.pk: refusal(loaded, seat) for loaded, seat in places}
