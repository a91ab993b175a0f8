"""Storing, reading and clearing a player's notices."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from rooms.common.compiled_query import CompiledQuery
from rooms.models import Game, Room, Seat
from rooms.notices.models import TURN_KINDS, Kind, Notice
from rooms.notices.services import push
from rooms.realtime import pushes

LIFE = timedelta(days=30)
# A game's page does not show what staff have done, so only the inbox tells of that.
SHOWN_IN_ROOM = tuple(kind for kind in Kind if kind is not Kind.MODERATION)


def notify(
    player_id: int,
    kind: Kind,
    cause: str,
    room: Room | None = None,
    details: dict[str, object] | None = None,
) -> None:
    """Call it in the transaction of the cause. A player is told of each cause once.

    A player who is looking at the room is not told. The notice replaces the room's earlier one of
    its kind, so ten messages make one line.
    """
    in_room = room if kind in SHOWN_IN_ROOM else None
    if in_room and _looking_seats(in_room.pk, player_id):
        return
    fields = {"kind": kind, "room": room, "details": details or {}}
    notice, is_new = Notice.objects.get_or_create(
        player_id=player_id, cause=cause, defaults={**fields, "expires_at": timezone.now() + LIFE}
    )
    if not is_new:
        if notice.expires_at <= timezone.now():  # It was withdrawn, and comes back with no push.
            Notice.objects.filter(pk=notice.pk).update(expires_at=timezone.now() + LIFE)
            pushes.refresh_site(player_id)
        return
    if in_room:
        alike = TURN_KINDS if kind in TURN_KINDS else [kind]
        found = _in_room(in_room.pk, list(alike))
        if earlier := [pk for pk, owner in found if owner == player_id and pk != notice.pk]:
            Notice.objects.filter(pk__in=earlier).delete()
    push.owe(notice)
    pushes.refresh_site(player_id)


def notify_seat(seat: Seat, kind: Kind, cause: str) -> None:
    """Of something in the seat's room. It makes no query for a player who is looking."""
    if seat.player_id and not seat.is_looking:
        notify(seat.player_id, kind, cause, seat.room)


def notify_new_room(game: Game, kind: Kind, cause: str) -> None:
    """Both players of a room made this moment, which nobody has seen or been told of.

    It spares the look-ups of `notify`, since a tournament opens 100 rooms in one transaction.
    """
    expires_at = timezone.now() + LIFE
    notices = Notice.objects.bulk_create(
        Notice(player_id=player_id, kind=kind, cause=cause, room=game.room, expires_at=expires_at)
        for player_id in filter(None, (game.blue.player_id, game.orange.player_id))
    )
    for notice in notices:
        push.owe(notice)
        pushes.refresh_site(notice.player_id)


def clear(room: Room, kinds: Iterable[Kind], player_id: int | None = None) -> None:
    """Delete the room's notices of those kinds, for one player or for both."""
    found = _in_room(room.pk, list(kinds))
    if owners := {pk: owner for pk, owner in found if player_id in {None, owner}}:
        Notice.objects.filter(pk__in=owners).delete()
        for each in set(owners.values()):
            pushes.refresh_site(each)


def withdraw(room: Room, kind: Kind) -> None:
    """Make the room's notices of that kind expire now. Their causes stay known until a sweep."""
    if not _in_room(room.pk, [kind]):
        return
    notices = Notice.objects.filter(room=room, kind=kind, expires_at__gt=timezone.now())
    for player_id in notices.values_list("player", flat=True):
        pushes.refresh_site(player_id)
    notices.update(expires_at=timezone.now())


def notices_of(player_id: int) -> QuerySet[Notice]:
    fresh = Notice.objects.filter(player=player_id, expires_at__gt=timezone.now())
    return fresh.select_related("room").order_by("-pk")


def unread_counts(player_ids: Collection[int]) -> dict[int, int]:
    """Those with no unread notice are left out."""
    return dict(_unread(set(player_ids), timezone.now()))


@transaction.atomic
def mark_read(player_id: int, ids: Iterable[int]) -> None:
    unread = Notice.objects.filter(player=player_id, pk__in=ids, seen_at=None)
    # A locked one is being cleared by a move, and to wait for that could be a deadlock.
    free = list(unread.select_for_update(skip_locked=True).values_list("pk", flat=True))
    if Notice.objects.filter(pk__in=free).update(seen_at=timezone.now()):
        pushes.refresh_site(player_id)


@CompiledQuery
def _looking_seats(room: Any, player: Any) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(room=room, player=player, is_looking=True).values_list("pk")


@CompiledQuery
def _in_room(room: Any, kinds: Any) -> QuerySet[Notice, Any]:
    return Notice.objects.filter(room=room, kind__in=kinds).values_list("pk", "player")


@CompiledQuery
def _unread(players: Any, now: Any) -> QuerySet[Notice, Any]:
    unread = Notice.objects.filter(player__in=players, expires_at__gt=now, seen_at=None)
    return unread.values_list("player").annotate(Count("pk"))
