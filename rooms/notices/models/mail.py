"""Who has asked for mail, and the mail that is owed."""

import secrets

from django.db import models
from django.utils import timezone

from rooms.accounts.models import User
from rooms.models import Game


def new_key() -> str:
    return secrets.token_hex(16)


class Mailbox(models.Model):
    """One address of an account. It counts only while the account still has that address.

    allauth's own table is not used, because a verified address there changes who gets reset links.
    """

    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="+")
    address = models.EmailField()
    is_wanted = models.BooleanField(default=True)
    asked_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True)
    confirm_key = models.CharField(max_length=32, unique=True, default=new_key)
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_key)
    # A worker has no request to take these two from.
    language = models.CharField(max_length=10)
    site_url = models.TextField()

    def __str__(self) -> str:
        return self.address


class MailKind(models.TextChoices):
    CONFIRMATION = "confirmation"
    MOVE_OWED = "move_owed"
    TIME_LOW = "time_low"


class OwedMail(models.Model):
    """It is deleted once the mail server has taken it, or it is no longer true."""

    mailbox = models.ForeignKey(Mailbox, on_delete=models.CASCADE, related_name="owed")
    kind = models.CharField(max_length=12, choices=MailKind)
    game = models.ForeignKey(Game, null=True, on_delete=models.CASCADE, related_name="+")
    ply = models.PositiveSmallIntegerField(default=0)
    # In the Message-ID, so that a mail program shows a repeat only once.
    key = models.CharField(max_length=32, default=new_key)
    created_at = models.DateTimeField(default=timezone.now)
    send_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
