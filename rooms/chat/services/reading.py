"""What a player sees of a room's chat. docs/developing/protocol.md describes each field."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import translation

from rooms.chat.models import Chat, Message, Reader
from rooms.chat.services import access, pushes
from rooms.common.compiled_query import CompiledQuery
from rooms.common.refusals import Refusal
from rooms.models import Seat
from rooms.services import loading, raw_sql
from rooms.services.actors import Actor
from rooms.services.loading import LoadedRoom, LockedRoom
from rooms.services.refusals import refused

PAGE = 50
History = dict[str, object]
_MESSAGE_FIELDS = ("number", "created_at", "phrase", "text", "key")


class Request(NamedTuple):
    """For the latest messages, or for those before a number."""

    code: str
    player_id: int
    language: str
    before: int | None = None


def histories(requests: Sequence[Request]) -> list[History | Refusal]:
    """The messages that each asks for, with the state of the chat, or why they may not read it."""
    rooms = loading.load_all([request.code for request in requests])
    places = [_place(loaded, it.player_id) for loaded, it in zip(rooms, requests, strict=True)]
    readable = [place for place in places if not isinstance(place, Refusal)]
    refusals = access.refusals_to_write(readable)
    lasts: dict[int, int] = dict(_last_numbers({loaded.room.pk for loaded, _seat in readable}))
    readers = {
        seat_id: Reader(read_number=number, has_muted=bool(has_muted))
        for seat_id, number, has_muted in _readers({seat.pk for _loaded, seat in readable})
    }

    def history(request: Request, loaded: LoadedRoom, seat: Seat) -> History:
        last, reader = lasts.get(seat.room_id, 0), readers.get(seat.pk) or Reader()
        # One that is stored this instant is left to its push, so `last` covers all that is here.
        before = min(request.before or last + 1, last + 1)
        latest = _latest([seat] if reader.has_muted else loaded.seats, before) if last else []
        return {
            "type": "chat",
            "before": request.before,
            "last": last,
            "read": reader.read_number,
            "muted": reader.has_muted,
            "closed": _closed(refusals[seat.pk], request.language),
            "messages": [describe(message, seat) for message in reversed(latest[:PAGE])],
            "has_earlier": len(latest) > PAGE,
        }

    return [
        place if isinstance(place, Refusal) else history(request, *place)
        for request, place in zip(requests, places, strict=True)
    ]


def describe(message: Message, reader: Seat) -> dict[str, object]:
    return {
        "number": message.number,
        "seat": message.seat.number,
        "at": message.created_at.isoformat(),
        **({"phrase": message.phrase} if message.phrase else {"text": message.text}),
        **({"key": message.key} if message.key and message.seat_id == reader.pk else {}),
    }


def mark_read(locked: LockedRoom, actor: Actor, number: int) -> None:
    seat = access.own_seat(locked, actor)
    number = min(number, last_number(locked.room.pk))
    if not (stored := _readers([seat.pk])):
        raw_sql.insert(
            [Reader(seat=seat, read_number=number)], "seat_id", "read_number", "has_muted"
        )
    elif number > stored[0][1]:
        raw_sql.update([Reader(seat=seat, read_number=number)], "read_number")


def mute(locked: LockedRoom, actor: Actor, is_muted: bool) -> None:
    """The opponent is not told."""
    seat = access.own_seat(locked, actor)
    Reader.objects.update_or_create(seat=seat, defaults={"has_muted": is_muted})
    pushes.tell(seat, {"type": "chat_changed"})


def last_number(room_id: int) -> int:
    return next((last for _room, last in _last_numbers([room_id])), 0)


def has_muted(seat: Seat) -> bool:
    return any(is_muted for _seat, _number, is_muted in _readers([seat.pk]))


def _place(loaded: LoadedRoom | None, player_id: int) -> tuple[LoadedRoom, Seat] | Refusal:
    if loaded is None:
        return refused("no_room")
    try:
        return loaded, access.own_seat(loaded, player_id)
    except Refusal as refusal:
        return refusal


def _closed(refusal: Refusal | None, language: str) -> dict[str, str] | None:
    if refusal is None:
        return None
    with translation.override(language):
        return {"code": refusal.code, "message": str(refusal)}


def _latest(writers: Sequence[Seat], before: int) -> list[Message]:
    seats = {seat.pk: seat for seat in writers}
    return [
        Message(seat=seats[seat_id], **dict(zip(_MESSAGE_FIELDS, values, strict=True)))
        for seat_id, *values in _messages(writers[0].room_id, list(seats), before)
    ]


@CompiledQuery
def _messages(room: Any, seats: Any, before: Any) -> QuerySet[Message, Any]:
    shown = Message.objects.filter(room=room, seat__in=seats, number__lt=before)
    return shown.order_by("-number").values_list("seat", *_MESSAGE_FIELDS)[: PAGE + 1]


@CompiledQuery
def _last_numbers(rooms: Any) -> QuerySet[Chat, Any]:
    return Chat.objects.filter(room__in=rooms).values_list("room", "last_number")


@CompiledQuery
def _readers(seats: Any) -> QuerySet[Reader, Any]:
    return Reader.objects.filter(seat__in=seats).values_list("seat", "read_number", "has_muted")
