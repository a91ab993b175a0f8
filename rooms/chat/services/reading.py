"""What a player sees of a room's chat. docs/developing/protocol.md describes each field."""

from django.utils import translation

from rooms.chat.models import Chat, Message, Reader
from rooms.chat.services import access, pushes
from rooms.models import Room, Seat
from rooms.services import loading
from rooms.services.actors import Actor
from rooms.services.loading import LockedRoom

PAGE = 50


def history(
    code: str, player_id: int, language: str, before: int | None = None
) -> dict[str, object]:
    """The latest messages, or those before a number, with the state of the chat."""
    loaded = loading.load(code)
    seat = access.own_seat(loaded, player_id)
    reader = Reader.objects.filter(seat=seat).first() or Reader()
    last = _last_number(loaded.room)
    # One that is stored this instant is left to its push, so that `last` covers all that is here.
    shown = Message.objects.filter(room=loaded.room, number__lt=min(before or last + 1, last + 1))
    if reader.has_muted:
        shown = shown.filter(seat=seat)
    latest = list(shown.select_related("seat").order_by("-number")[: PAGE + 1]) if last else []
    refusal = access.refusal_to_write(loaded, seat)
    with translation.override(language):
        closed = refusal and {"code": refusal.code, "message": str(refusal)}
    return {
        "type": "chat",
        "before": before,
        "last": last,
        "read": reader.read_number,
        "muted": reader.has_muted,
        "closed": closed,
        "messages": [describe(message, seat) for message in reversed(latest[:PAGE])],
        "has_earlier": len(latest) > PAGE,
    }


def describe(message: Message, reader: Seat) -> dict[str, object]:
    return {
        "number": message.number,
        "seat": message.seat.number,
        "at": message.created_at.isoformat(),
        **({"phrase": message.phrase} if message.phrase else {"text": message.text}),
        **({"key": message.key} if message.key and message.seat_id == reader.pk else {}),
    }


def mark_read(locked: LockedRoom, actor: Actor, number: int) -> None:
    reader, _is_new = Reader.objects.get_or_create(seat=access.own_seat(locked, actor))
    reader.read_number = max(reader.read_number, min(number, _last_number(locked.room)))
    reader.save()


def mute(locked: LockedRoom, actor: Actor, has_muted: bool) -> None:
    """The opponent is not told."""
    seat = access.own_seat(locked, actor)
    Reader.objects.update_or_create(seat=seat, defaults={"has_muted": has_muted})
    pushes.tell(seat, {"type": "chat_changed"})


def _last_number(room: Room) -> int:
    return Chat.objects.filter(room=room).values_list("last_number", flat=True).first() or 0
