"""Saying something. It holds the room's lock, as any command does, but leaves its version alone."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from rooms.chat.models import Chat, Message
from rooms.chat.services import access, pushes, reading
from rooms.chat.services.refusals import refused
from rooms.common import limits
from rooms.common.compiled_query import CompiledQuery
from rooms.models import Seat
from rooms.notices.models import Kind
from rooms.notices.services import inbox
from rooms.services import commands, raw_sql
from rooms.services.actors import Actor
from rooms.services.loading import LockedRoom

# How many messages a player may send in so many seconds, in all their rooms together.
RATES = {10: 10, 600: 150}


def say(code: str, player_id: int, *, text: str = "", phrase: str = "", key: str = "") -> int:
    """Store a cleaned text or a phrase, once for each key. Returns the room's version."""
    # A repeat is not counted, or a message that is stored could be reported as refused.
    if not _is_stored(code, player_id, key):
        _count(player_id)
    return commands.run(_store, code, player_id, text, phrase, key)


def went_silent(locked: LockedRoom, seat: Seat, since: datetime) -> None:
    """Tell the player now of a message that was sent down the dead line."""
    missed = _last_from_another(locked.room.pk, seat.pk, since)
    if missed and not reading.has_muted(seat):
        _notify(seat, missed[0][0])


@CompiledQuery
def _last_from_another(room: Any, seat: Any, since: Any) -> QuerySet[Message, Any]:
    missed = Message.objects.filter(room=room, created_at__gte=since).exclude(seat=seat)
    return missed.order_by("-number").values_list("pk")[:1]


def _is_stored(code: str, player_id: int | None, key: str) -> bool:
    return bool(key and _with_key(code, player_id, key))


@CompiledQuery
def _with_key(code: Any, player: Any, key: Any) -> QuerySet[Message, Any]:
    return Message.objects.filter(room__code=code, seat__player=player, key=key).values_list("pk")


def _count(player_id: int) -> None:
    for seconds, allowed in RATES.items():
        if limits.count(f"chat:{seconds}:{player_id}", allowed, seconds):
            raise refused("too_many_messages")


def _store(locked: LockedRoom, actor: Actor, text: str, phrase: str, key: str) -> None:
    room, seat = locked.room, access.own_seat(locked, actor)
    if _is_stored(room.code, seat.player_id, key):
        return
    if refusal := access.refusal_to_write(locked, seat):
        raise refusal
    if text and room.policy.between_strangers:
        raise refused("phrases_only")
    last = reading.last_number(room.pk)
    chat = Chat(room=room, last_number=last + 1)
    if last:
        raw_sql.update([chat], "last_number")
    else:
        raw_sql.insert([chat], "room_id", "last_number")
    message = Message.objects.create(
        room=room, seat=seat, number=chat.last_number, text=text, phrase=phrase, key=key
    )
    pushes.tell(seat, {"type": "said", **reading.describe(message, seat)})
    opponent = locked.seats[1 - seat.number]
    if reading.has_muted(opponent):
        return
    pushes.tell(opponent, {"type": "said", **reading.describe(message, opponent)})
    _notify(opponent, message.pk)


def _notify(seat: Seat, message_id: int) -> None:
    inbox.notify_seat(seat, Kind.MESSAGE, f"message:{message_id}")
