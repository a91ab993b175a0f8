"""Making a room, and taking its second seat."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from games.rules import Position, Side
from rooms.accounts.friends import is_blocked
from rooms.accounts.models import Player, Portrait
from rooms.common.refusals import Refusal
from rooms.models import Connection, Game, Mode, Opponent, Origin, Room, Seat
from rooms.models.policy import Policy
from rooms.services import starts, state, steps, turns
from rooms.services.actors import Actor
from rooms.services.loading import LoadedRoom, LockedRoom
from rooms.services.refusals import refused


@transaction.atomic
def open_online_room(
    host: Player,
    *,
    time_control: str = "",
    rated: bool = False,
    reserved_for: Player | None = None,
    origin: Origin = Origin.INVITATION,
    start: Position | None = None,
) -> Room:
    """A room that waits for its second player. The host is Blue in the first game."""
    start_fen = _start_fen(start)
    if rated and start_fen:
        raise refused("position_unrated")
    if rated and host.user_id is None:
        raise refused("account_needed")
    if host.is_suspended:
        raise refused("suspended")
    room = Room.objects.create(
        mode=Mode.ONLINE,
        time_control=time_control,
        rated=rated,
        reserved_for=reserved_for,
        origin=origin,
        start_fen=start_fen,
    )
    _add_seat(LockedRoom(room, [], None), host)
    steps.room_opened.run(room)
    return room


@transaction.atomic
def open_computer_room(
    player: Player,
    side: Side = Side.BLUE,
    set_up: Sequence[str] = (),
    *,
    start: Position | None = None,
    origin: Origin = Origin.INVITATION,
) -> Room:
    room = Room.objects.create(mode=Mode.COMPUTER, origin=origin, start_fen=_start_fen(start))
    locked = LockedRoom(room, [], None)
    human, master = _add_seat(locked, player), _add_seat(locked, None)
    blue, orange = (human, master) if side is Side.BLUE else (master, human)
    turns.start_game(locked, blue, orange, set_up)
    return locked.room


@transaction.atomic
def open_local_room(
    player: Player, set_up: Sequence[str] = (), *, start: Position | None = None
) -> Room:
    locked = LockedRoom(Room.objects.create(mode=Mode.LOCAL, start_fen=_start_fen(start)), [], None)
    turns.start_game(locked, _add_seat(locked, player), _add_seat(locked, player), set_up)
    return locked.room


def open_seated_rooms(
    pairs: Sequence[tuple[Player, Player]], policy: Policy, *, rated: bool
) -> list[Game]:
    """A game under way for each Blue and Orange. Call it in a transaction."""
    rooms = Room.objects.bulk_create(
        Room(mode=policy.mode, time_control=policy.time_control, origin=policy.origin, rated=rated)
        for _pair in pairs
    )
    sockets = Connection.objects.filter(player__in=[player for pair in pairs for player in pair])
    here, now = set(sockets.values_list("player", flat=True)), timezone.now()
    seats = Seat.objects.bulk_create(
        Seat(
            room=room,
            number=number,
            player=player,
            portrait=Portrait(pair[0].portrait).other if number else player.portrait,
            left_at=None if player.pk in here else now,
        )
        for room, pair in zip(rooms, pairs, strict=True)
        for number, player in enumerate(pair)
    )
    return [
        turns.start_game(LockedRoom(blue.room, [blue, orange], None), blue, orange)
        for blue, orange in zip(seats[::2], seats[1::2], strict=True)
    ]


def join(locked: LockedRoom, actor: Actor) -> None:
    """Take the second seat and start the game. Someone already seated just keeps their seat."""
    if locked.seats_of(actor):
        return
    if not isinstance(actor, int):
        raise refused("not_seated")
    player = Player.objects.select_related("user").get(pk=actor)
    if refusal := refusal_to_seat(locked, player):
        raise refusal
    turns.start_game(locked, locked.seats[0], _add_seat(locked, player))
    state.publish(locked)


def refusal_to_seat(loaded: LoadedRoom, player: Player | None) -> Refusal | None:
    """Why a visitor may not have the second seat; None if they may."""
    room = loaded.room
    if len(loaded.seats) == 2:
        return refused("room_full")
    if room.reserved_for_id and not (player and player.pk == room.reserved_for_id):
        return refused("seat_reserved")
    if room.rated and not (player and player.user_id):
        return refused("account_needed")
    if player and player.is_suspended:
        return refused("suspended")
    host = loaded.seats[0].player
    if host and (host.is_suspended or (player and is_blocked(host, player))):
        return refused("blocked")
    return None


def close_room(locked: LockedRoom, actor: Actor) -> None:
    """Delete a room that nobody joined. Its host may, and so may the one it was kept for."""
    if not locked.seats_of(actor) and actor != locked.room.reserved_for_id:
        raise refused("not_seated")
    if locked.game:
        raise refused("already_started")
    delete_room(locked, actor)


def delete_room(locked: LockedRoom, actor: Actor) -> None:
    steps.room_closing.run(locked.room, actor)
    locked.room.delete()


def _start_fen(start: Position | None) -> str:
    starts.check_playable(start)
    return starts.fen_of(start)


def _add_seat(locked: LockedRoom, player: Player | None) -> Seat:
    """The first seat has its player's portrait, and the second the other one."""
    portrait = (
        Portrait(locked.seats[0].portrait).other if locked.seats else player and player.portrait
    )
    can_be_away = locked.room.policy.opponent is Opponent.PERSON
    is_away = can_be_away and not Connection.objects.filter(player=player).exists()
    seat = Seat.objects.create(
        room=locked.room,
        number=len(locked.seats),
        player=player,
        shared=locked.room.policy.opponent is Opponent.SAME_DEVICE,
        portrait=portrait or Portrait.RONALDO,
        left_at=timezone.now() if is_away else None,
    )
    locked.seats.append(seat)
    return seat
