"""What happens to messages and nicknames when a player's account changes, and when they get old."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.chat.models import Message, Reader
from rooms.models import Seat

MESSAGE_LIFE = timedelta(days=90)


def hand_over(guest: Player, account: Player) -> None:
    """Messages and mutes have gone over with the seats. The account has a name of its own."""
    Player.objects.filter(pk=guest.pk).update(nickname="")


def forget(player: Player) -> bool:
    """What their opponents wrote stays, for the opponents."""
    Player.objects.filter(pk=player.pk).exclude(nickname="").update(nickname="")
    are_left = [
        deletion.delete_some(Message.objects.filter(seat__in=_seats(player))),
        deletion.delete_some(Reader.objects.filter(seat__in=_seats(player))),
    ]
    return any(are_left)


def collect(player: Player) -> dict[str, object]:
    written = Message.objects.filter(seat__in=_seats(player)).select_related("room")
    muted = Reader.objects.filter(seat__in=_seats(player), has_muted=True)
    return {
        "nickname": player.nickname or None,
        "messages": map(_describe, written.order_by("pk").iterator()),
        "muted_rooms": muted.order_by("pk").values_list("seat__room__code", flat=True).iterator(),
    }


def delete_old() -> None:
    old = Message.objects.filter(created_at__lt=timezone.now() - MESSAGE_LIFE)
    while deletion.delete_some(old):
        deletion.pause_for_other_writers()


def _seats(player: Player) -> QuerySet[Seat]:
    """With those that they kept as a guest, in rooms where their account has the other seat."""
    guests = Player.objects.filter(merged_into=player).values_list("pk", flat=True)
    return Seat.objects.filter(player__in=[player.pk, *guests])


def _describe(message: Message) -> dict[str, object]:
    return {
        "room": message.room.code,
        "sent_at": message.created_at.isoformat(),
        **({"phrase": message.phrase} if message.phrase else {"text": message.text}),
    }
