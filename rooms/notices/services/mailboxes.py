"""Asking for mail, confirming the address, and stopping it."""

from datetime import timedelta
from enum import StrEnum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from rooms.accounts.models import User
from rooms.notices.models import Mailbox, MailKind
from rooms.notices.services import mail

LINK_LIFE = timedelta(days=3)
_DOUBLE_TAP = timedelta(seconds=10)


class Status(StrEnum):
    NO_SERVER = auto()
    NO_ADDRESS = auto()
    OFF = auto()
    UNCONFIRMED = auto()
    ON = auto()


def mailbox_of(user: User) -> Mailbox | None:
    return Mailbox.objects.filter(user=user, address=user.email).first()


def status_of(user: User) -> Status:
    if not settings.SENDS_MAIL:
        return Status.NO_SERVER
    if not user.email:
        return Status.NO_ADDRESS
    mailbox = mailbox_of(user)
    if mailbox is None or not mailbox.is_wanted:
        return Status.OFF
    return Status.ON if mailbox.confirmed_at else Status.UNCONFIRMED


def needs_link(mailbox: Mailbox | None) -> bool:
    """Whether asking for mail now would send a confirmation."""
    if mailbox is None:
        return True
    is_on_its_way = mailbox.is_wanted and timezone.now() - mailbox.asked_at < _DOUBLE_TAP
    return not (mailbox.confirmed_at or is_on_its_way)


@transaction.atomic
def turn_on(user: User, language: str, site_url: str) -> None:
    """An address that is not confirmed is sent the link, and gets nothing else until it is."""
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()
    forget_old_address(user)
    mailbox = mailbox_of(user)
    sends_link = needs_link(mailbox)
    mailbox = mailbox or Mailbox(user=user, address=user.email)
    mailbox.is_wanted, mailbox.language, mailbox.site_url = True, language, site_url
    if sends_link:
        mailbox.asked_at = timezone.now()
    mailbox.save()
    if sends_link:
        mail.owe(mailbox, MailKind.CONFIRMATION)


def turn_off(user: User) -> None:
    Mailbox.objects.filter(user=user).update(is_wanted=False)


def forget_old_address(user: User) -> None:
    """Its confirmation, its links and its unsent mail go with it."""
    Mailbox.objects.filter(user=user).exclude(address=user.email).delete()


def find_to_confirm(key: str) -> Mailbox | None:
    is_valid = Q(confirmed_at__isnull=False) | Q(asked_at__gt=timezone.now() - LINK_LIFE)
    return _current().filter(is_valid, confirm_key=key).first()


def find_to_unsubscribe(key: str) -> Mailbox | None:
    return _current().filter(unsubscribe_key=key).first()


def confirm(mailbox: Mailbox) -> None:
    Mailbox.objects.filter(pk=mailbox.pk, confirmed_at=None).update(confirmed_at=timezone.now())


def _current() -> QuerySet[Mailbox]:
    return Mailbox.objects.filter(address=F("user__email")).select_related("user")
