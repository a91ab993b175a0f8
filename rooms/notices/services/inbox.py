"""Storing and reading a player's notices."""

from datetime import timedelta

from django.utils import timezone

from rooms.models import Room
from rooms.notices.models import Kind, Notice
from rooms.notices.services import push
from rooms.realtime import pushes

LIFE = timedelta(days=30)


def notify(
    player_id: int,
    kind: Kind,
    cause: str,
    room: Room | None = None,
    details: dict[str, object] | None = None,
) -> None:
    """Call it in the transaction of the cause. A player is told of each cause once."""
    fields = {"kind": kind, "room": room, "details": details or {}}
    notice, is_new = Notice.objects.get_or_create(
        player_id=player_id, cause=cause, defaults={**fields, "expires_at": timezone.now() + LIFE}
    )
    if is_new:
        push.owe(notice)
        pushes.refresh_site(player_id)


def unread_count(player_id: int) -> int:
    fresh = Notice.objects.filter(player=player_id, expires_at__gt=timezone.now())
    return fresh.filter(seen_at=None).count()
