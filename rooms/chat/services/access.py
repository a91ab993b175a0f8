"""Who may read a room's chat, and who may write in it."""

from rooms.accounts import friends
from rooms.accounts.models import Player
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
    if loaded.game is None:
        return room_refusals.refused("not_started")
    # Read afresh: a socket may have been open since before staff acted.
    players = Player.objects.in_bulk([each.player_id for each in loaded.seats])
    writer = players.pop(seat.player_id)
    (opponent,) = players.values()
    if writer.is_suspended:
        return refused("suspended")
    if writer.is_muted:
        return refused("muted")
    if state.deleted_players(loaded):
        return refused("opponent_deleted")
    if friends.is_blocked(writer, opponent):
        return refused("blocked")
    return None
