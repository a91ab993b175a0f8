"""Subscriptions to Web Push, and the pushes that are owed."""

from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.notices.models.notice import Notice


class PushSubscription(models.Model):
    """Where one browser's pushes go, and the keys that they are encrypted with."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="+")
    browser_key = models.CharField(max_length=64, unique=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)
    renewed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.host

    @property
    def host(self) -> str:
        return urlsplit(self.endpoint).netloc


class OwedPush(models.Model):
    """A notice that one browser's push service has not taken yet.

    It is written in a move's transaction, which must not wait for a subscription that is being
    deleted, nor fail because of it. So there are no constraints, and the sender drops orphans.
    """

    notice = models.ForeignKey(
        Notice, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    subscription = models.ForeignKey(
        PushSubscription,
        models.DO_NOTHING,
        db_constraint=False,
        db_index=False,
        related_name="+",
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.notice_id} to {self.subscription_id}"
