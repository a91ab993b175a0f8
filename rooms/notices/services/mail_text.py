"""Writing an owed mail, in its reader's language."""

from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.encoding import punycode
from django.utils.translation import gettext

from rooms.notices.models import Kind, Mailbox, MailKind, OwedMail
from rooms.notices.services import deadlines, wording
from rooms.services import loading


def compose(owed: OwedMail) -> EmailMessage | None:
    """None if it is no longer wanted or true."""
    mailbox = owed.mailbox
    if not (mailbox.is_wanted and mailbox.user.is_active and mailbox.address == mailbox.user.email):
        return None
    with translation.override(mailbox.language):
        return _confirmation(owed) if owed.kind == MailKind.CONFIRMATION else _reminder(owed)


def _confirmation(owed: OwedMail) -> EmailMessage | None:
    mailbox = owed.mailbox
    if mailbox.confirmed_at:
        return None
    link = _link(mailbox, reverse("confirm-mail", args=[mailbox.confirm_key]))
    context = {"username": mailbox.user.username, "link": link}
    body = render_to_string("notices/mail/confirmation.txt", context)
    return _message(owed, gettext("Confirm your address for Wallpass"), body, {})


def _reminder(owed: OwedMail) -> EmailMessage | None:
    mailbox = owed.mailbox
    loaded = loading.load_all([owed.game.room.code])[0] if owed.game else None
    game = loaded.game if loaded else None
    if not (loaded and game) or game.is_over or (game.pk, game.ply) != (owed.game_id, owed.ply):
        return None
    seat = game.seat(game.turn)
    if seat.is_looking or seat.player_id is None:
        return None
    kind = Kind.TIME_LOW if deadlines.is_low(game) else Kind.YOUR_MOVE
    words = wording.describe_in_room(kind, seat.player_id, loaded)
    unsubscribe = _link(mailbox, reverse("unsubscribe-mail", args=[mailbox.unsubscribe_key]))
    context = {
        "username": mailbox.user.username,
        "words": words,
        "link": _link(mailbox, words.url),
        "unsubscribe": unsubscribe,
    }
    headers = {  # RFC 8058
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    body = render_to_string("notices/mail/reminder.txt", context)
    return _message(owed, words.title, body, headers)


def _message(owed: OwedMail, subject: str, body: str, headers: dict[str, str]) -> EmailMessage:
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    headers = {"Message-ID": f"<{owed.key}@{domain}>", "Auto-Submitted": "auto-generated"} | headers
    return EmailMessage(" ".join(subject.split()), body, to=[owed.mailbox.address], headers=headers)


def _link(mailbox: Mailbox, path: str) -> str:
    return f"{settings.PUBLIC_URL or settings.NETWORK_URL or mailbox.site_url}{path}"
