"""Who is connected. A player is in a room while any of their sockets to it is open."""

import threading
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.utils import timezone

from rooms import signals
from rooms.models import Connection, Mode, Node, Room
from rooms.refusals import Refusal
from rooms.services import state
from rooms.services.table import locked

_NODE_SILENCE = timedelta(seconds=12)
_node_lock = threading.Lock()
_node_id: int | None = None


def enter(player_id: int, room: Room | None = None) -> Connection:
    node_id = _vouch()
    with transaction.atomic():
        connection = Connection.objects.create(node_id=node_id, player_id=player_id, room=room)
        _changed(connection)
    return connection


def leave(connection: Connection) -> None:
    global _node_id
    try:
        with transaction.atomic():
            Connection.objects.filter(pk=connection.pk).delete()
            _changed(connection)
    except DatabaseError:
        # The row would outlive its socket. Let it lapse with this node, and start another.
        _node_id = None


def has_lapsed(connection: Connection) -> bool:
    """Whether this process was taken for dead since, so that the socket must enter again."""
    return connection.node_id != _node_id


def sweep() -> None:
    """Vouch for this process's sockets, and drop those of processes that have gone silent."""
    _vouch()
    for node in Node.objects.filter(seen_at__lt=timezone.now() - _NODE_SILENCE):
        for connection in node.connection_set.select_related("room"):
            leave(connection)
        node.delete()


def _vouch() -> int:
    global _node_id
    with _node_lock:
        now = timezone.now()
        if _node_id is None or not Node.objects.filter(pk=_node_id).update(seen_at=now):
            _node_id = Node.objects.create(seen_at=now).pk
        return _node_id


def _changed(connection: Connection) -> None:
    if connection.room and connection.room.mode == Mode.ONLINE:
        with suppress(Refusal):  # the room has been closed
            _refresh_seats(connection.room.code)
    signals.presence_changed.send(Connection, player_id=connection.player_id)


def _refresh_seats(code: str) -> None:
    with locked(code) as table:
        present = set(table.room.connections.values_list("player", flat=True))
        wrong = [s for s in table.seats if (s.player_id in present) != (s.left_at is None)]
        for seat in wrong:
            seat.left_at = None if seat.left_at else timezone.now()
            seat.save(update_fields=["left_at"])
        if wrong:
            state.publish(table)
