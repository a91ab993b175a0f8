"""What happens to notices when a player's account changes, and when they get old.

A mailbox and its mail are deleted with their account by the database's own cascade.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from django.utils import timezone

from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.notices.models import Mailbox, Notice
from rooms.notices.services import inbox, wording
from rooms.realtime import pushes

_CHUNK = 100


def hand_over(guest: Player, account: Player) -> None:
    """The seats have moved already. One that stayed with the guest takes its notices with it."""
    theirs = Notice.objects.filter(player=guest)
    known = Notice.objects.filter(player=account).values("cause")
    moving = theirs.exclude(room__in=guest.seats.values("room")).exclude(cause__in=known)
    if moving.update(player=account):
        pushes.refresh_site(account.pk)
    theirs.delete()


def forget(player: Player) -> bool:
    return deletion.delete_some(Notice.objects.filter(player=player))


def collect(player: Player) -> dict[str, object]:
    mailbox = Mailbox.objects.filter(user__player=player).first()
    reminders = mailbox and {
        "address": mailbox.address,
        "wanted": mailbox.is_wanted,
        "language": mailbox.language,
        "asked_at": _iso(mailbox.asked_at),
        "confirmed_at": _iso(mailbox.confirmed_at),
    }
    return {"notices": _describe_notices(player), "mail_reminders": reminders}


def delete_old() -> None:
    while deletion.delete_some(Notice.objects.filter(expires_at__lte=timezone.now())):
        deletion.pause_for_other_writers()


def _describe_notices(player: Player) -> Iterator[dict[str, object]]:
    rows = inbox.notices_of(player.pk).reverse().iterator(chunk_size=_CHUNK)
    while notices := list(islice(rows, _CHUNK)):
        for notice, words in zip(notices, wording.describe_all(notices), strict=True):
            yield {
                "kind": notice.kind,
                "title": words.title,
                "body": words.body,
                "created_at": _iso(notice.created_at),
                "read_at": _iso(notice.seen_at),
                "expires_at": _iso(notice.expires_at),
            }


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
