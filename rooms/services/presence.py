"""Who is connected.

A player is here, in every room of theirs, while they have any page of the site open. They are
looking at a room while it is open in a tab that is not hidden.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from rooms.accounts.locks import lock_players
from rooms.common.compiled_query import CompiledQuery
from rooms.models import (
    Connection,
    Game,
    Node,
    Opponent,
    RematchAgreement,
    Seat,
    Spectator,
    rooms_against,
    rooms_where,
)
from rooms.services import raw_sql, state, steps, turns
from rooms.services.loading import LockedRoom, lock_all

_NODE_SILENCE = timedelta(seconds=12)
_node_lock = threading.Lock()
_node_id: int | None = None


def record(*, entered: Sequence[Connection] = (), left: Sequence[Connection] = ()) -> None:
    """Store this process's new sockets, forget closed ones, and tell the rooms that it changes."""
    global _node_id
    try:
        _record(entered, left)
    except DatabaseError:
        # Rows may outlive their sockets. Let them lapse with this node, and start another.
        _node_id = None
        raise


@transaction.atomic
def set_hidden(connection: Connection, is_hidden: bool) -> None:
    """The tab of a room's socket has gone out of sight, or has come back."""
    if connection.room and connection.is_hidden != is_hidden:
        rooms = lock_all([connection.room.code], wait=True)
        raw_sql.update([Connection(pk=connection.pk, is_hidden=is_hidden)], "is_hidden")
        _refresh_seats(rooms.values())
        connection.is_hidden = is_hidden


def has_lapsed(connection: Connection | Spectator) -> bool:
    """Whether this process was taken for dead since, so that the socket must enter again."""
    return connection.node_id != _node_id


def sweep() -> None:
    """Show that this process's sockets are alive, and drop those of any that has gone silent."""
    renew_node()
    for node in Node.objects.filter(seen_at__lt=timezone.now() - _NODE_SILENCE):
        while left := list(node.connection_set.select_related("room")[:100]):
            for connection in left:
                connection.silent_since = connection.lost_at = node.seen_at
            _record((), left)
        node.delete()


def renew_node() -> int:
    """The id under which this process stores its sockets."""
    global _node_id
    with _node_lock:
        now = timezone.now()
        if _node_id is None or not Node.objects.filter(pk=_node_id).update(seen_at=now):
            _node_id = Node.objects.create(seen_at=now).pk
        return _node_id


def _record(entered: Sequence[Connection], left: Sequence[Connection]) -> None:
    changed = [*entered, *left]
    players = {each.player_id for each in changed}
    if entered:
        node_id = renew_node()
        for connection in entered:
            connection.pk, connection.node_id = None, node_id
    with transaction.atomic():
        # One page's socket closes as the next one's opens, perhaps in another process.
        lock_players(*players)
        codes = {each.room.code for each in changed if each.room}
        rooms = lock_all([*codes | _other_rooms(players, entered, left)], wait=True)
        Connection.objects.bulk_create(
            each for each in entered if not each.room or each.room.code in rooms
        )
        if left:
            Connection.objects.filter(pk__in=[each.pk for each in left]).delete()
        _refresh_seats(rooms.values(), left)
        _report_silences(rooms, left)
        for player_id in players:
            steps.presence_changed.run(player_id)


def _report_silences(rooms: Mapping[str, LockedRoom], left: Sequence[Connection]) -> None:
    for each in left:
        locked = rooms.get(each.room.code) if each.room and not each.is_hidden else None
        if locked and each.silent_since and locked.room.policy.opponent is Opponent.PERSON:
            for seat in locked.seats_of(each.player_id):
                if not seat.is_looking:
                    steps.went_silent.run(locked, seat, each.silent_since)


def _other_rooms(
    players: set[int], entered: Sequence[Connection], left: Sequence[Connection]
) -> set[str]:
    """Rooms that must learn that a player has come to the site, or has closed their last page.

    A coming is left out where nothing depends on it. Whoever next enters that room puts it right.
    """
    closed = {each.pk for each in left}
    alone = players - {player for pk, player, *_tab in _sockets_of(players) if pk not in closed}
    coming = alone & {each.player_id for each in entered if each not in left}
    return {code for (code,) in (*_rooms_to_leave(alone - coming), *_rooms_to_enter(coming))}


@CompiledQuery
def _sockets_of(players: Any) -> QuerySet[Connection, Any]:
    sockets = Connection.objects.filter(player__in=players)
    return sockets.values_list("pk", "player", "room", "is_hidden")


@CompiledQuery
def _rooms_to_leave(players: Any) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(rooms_against(Opponent.PERSON, "room__"))
    return seats.filter(player__in=players, left_at=None).values_list("room__code")


@CompiledQuery
def _rooms_to_enter(players: Any) -> QuerySet[Seat, Any]:
    room = OuterRef("room")
    is_settled = Exists(Game.objects.filter(room=room)) & ~(
        Exists(Game.objects.filter(room=room, ending=""))
        | Exists(RematchAgreement.objects.filter(game__room=room, next_game=None))
    )
    matters = Exists(Connection.objects.filter(room=room)) | (
        rooms_where(lambda kind: kind.abandon_after, "room__") & ~is_settled
    )
    seats = Seat.objects.filter(matters, rooms_against(Opponent.PERSON, "room__"))
    return seats.filter(player__in=players, left_at__isnull=False).values_list("room__code")


def _refresh_seats(all_rooms: Iterable[LockedRoom], left: Sequence[Connection] = ()) -> None:
    lost_at: dict[int | None, datetime] = {it.player_id: it.lost_at for it in left if it.lost_at}
    rooms = [locked for locked in all_rooms if locked.room.policy.opponent is Opponent.PERSON]
    players = {seat.player_id for locked in rooms for seat in locked.seats}
    sockets = [row[1:] for row in _sockets_of(players)]
    here = {player for player, _room, _is_hidden in sockets}
    watched = {room for _player, room, _is_hidden in sockets}
    looking = {(player, room) for player, room, is_hidden in sockets if not is_hidden}
    for locked in rooms:
        moved = [s for s in locked.seats if (s.player_id in here) != (s.left_at is None)]
        turned = [s for s in locked.seats if ((s.player_id, s.room_id) in looking) != s.is_looking]
        back = [(seat, seat.left_at) for seat in moved if seat.left_at]
        for seat in moved:
            seat.left_at = None if seat.left_at else timezone.now()
        for seat in turned:
            seat.is_looking = not seat.is_looking
        raw_sql.update([*{*moved, *turned}], "left_at", "is_looking")
        game = locked.game
        if game and game.clock_held and not game.is_over and not game.seat(game.turn).left_at:
            turns.start_held_clock(game)
        elif game and (gone_at := lost_at.get(game.seat(game.turn).player_id)):
            turns.hold_clock_if_started_since(game, gone_at)
        for seat, left_at in back:
            steps.came_back.run(locked, seat, left_at)
        for seat in turned:
            steps.looking_changed.run(locked, seat)
        # A player may have many slow games, and comes and goes with every page.
        if moved and (turned or locked.room.policy.clock or locked.room.pk in watched):
            state.publish(locked)
