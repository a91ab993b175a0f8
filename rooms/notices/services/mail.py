"""Sending the mail that the database says is owed. Only a worker talks to the mail server."""

import logging
import smtplib
import time
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import F
from django.utils import timezone

from rooms.common import queues
from rooms.models import Game
from rooms.notices.models import Mailbox, MailKind, OwedMail
from rooms.notices.services import mail_text

TASK = "notices.send_mail"
GIVE_UP_AFTER = timedelta(days=3)
# The wait doubles with each try. The first is also how long a killed worker's mail waits.
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(hours=1)
_SENDER, _SENDER_SECONDS, _ROUND_SECONDS = "mail-sender", 30, 15
_log = logging.getLogger(__name__)


def owe_reminder(game: Game, kind: MailKind) -> None:
    """To the player to move, if they get mail. Call it in the transaction that records it."""
    if not settings.SENDS_MAIL:
        return
    wanting = Mailbox.objects.filter(
        user__player=game.seat(game.turn).player_id, is_wanted=True, confirmed_at__isnull=False
    )
    if mailbox := wanting.first():
        owe(mailbox, kind, game)


def owe(mailbox: Mailbox, kind: MailKind, game: Game | None = None) -> None:
    """It takes the place of any unsent mail about the same thing."""
    mailbox.owed.filter(game=game).delete()
    mailbox.owed.create(kind=kind, game=game, ply=game.ply if game else 0)
    queues.send("notices", TASK)


def sweep() -> None:
    if OwedMail.objects.filter(send_at__lte=timezone.now()).exists():
        queues.send("notices", TASK)


def send_owed() -> None:
    """One worker at a time, so that a mail server that hangs leaves the other slots to pushes."""
    if not cache.add(_SENDER, True, _SENDER_SECONDS):
        return
    try:
        ends = time.monotonic() + _ROUND_SECONDS
        while time.monotonic() < ends and (owed := _claim()) and _send(owed):
            pass
    finally:
        cache.delete(_SENDER)


def _claim() -> OwedMail | None:
    """The next try is booked before this one is made, so that a kill loses nothing."""
    due = OwedMail.objects.filter(send_at__lte=timezone.now())
    while owed := due.select_related("mailbox__user", "game__room").order_by("send_at").first():
        wait = min(_FIRST_WAIT * 2 ** min(owed.tries, 10), _LONGEST_WAIT)
        if due.filter(pk=owed.pk).update(send_at=timezone.now() + wait, tries=F("tries") + 1):
            return owed
    return None


def _send(owed: OwedMail) -> bool:
    """Returns whether the mail server is worth trying with the next one."""
    if owed.created_at + GIVE_UP_AFTER < timezone.now():
        _log.error("A mail was given up after %d tries", owed.tries)
    elif settings.SENDS_MAIL and (message := mail_text.compose(owed)):
        try:
            message.send()
        except smtplib.SMTPRecipientsRefused as error:
            ((code, _reply),) = error.recipients.values()
            _log.warning("The mail server refused a recipient with %d", code)
            if code < 500:  # It asks to be tried later.
                return True
        except OSError as error:  # which includes every SMTP error
            _log.warning("A mail could not be sent, and will be tried again: %s", error)
            return False
    owed.delete()
    return True
