"""Browsers' subscriptions to Web Push."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from rooms.accounts import deletion
from rooms.accounts.models import Player, User
from rooms.notices.models.push import PushSubscription

LIFE = timedelta(days=90)
MOST_A_PLAYER = 10
_RENEW_AFTER = timedelta(days=1)


class Registration(NamedTuple):
    browser_key: str
    endpoint: str
    p256dh: str
    auth: str
    language: str


def is_current(player: Player, registration: Registration) -> bool:
    """Every page registers again, and nearly always there is nothing to write."""
    recent = PushSubscription.objects.filter(renewed_at__gt=timezone.now() - _RENEW_AFTER)
    return recent.filter(player=player, **registration._asdict()).exists()


@transaction.atomic
def register(player: Player, registration: Registration) -> bool:
    """Store it in place of the browser's last. Returns whether the address was new to the site."""
    fields = {**registration._asdict(), "player": player, "renewed_at": timezone.now()}
    list(Player.objects.filter(pk=player.pk).select_for_update(no_key=True).values("pk"))
    # A browser that has lost its cookies comes back with the same address.
    lost = Q(endpoint=registration.endpoint) & ~Q(browser_key=registration.browser_key)
    is_new = not PushSubscription.objects.filter(endpoint=registration.endpoint).exists()
    PushSubscription.objects.filter(lost).delete()
    PushSubscription.objects.update_or_create(browser_key=registration.browser_key, defaults=fields)
    _keep_to_the_cap(player)
    return is_new


def signed_out(browser_key: str | None) -> None:
    PushSubscription.objects.filter(browser_key=browser_key).delete()


def sessions_revoked(user: User) -> None:
    PushSubscription.objects.filter(player__user=user).delete()


def hand_over(guest: Player, account: Player) -> None:
    if PushSubscription.objects.filter(player=guest).update(player=account):
        _keep_to_the_cap(account)


def forget(player: Player) -> bool:
    PushSubscription.objects.filter(player=player).delete()
    return False


def collect(player: Player) -> dict[str, object]:
    """Without the address and the keys, which only a sender has a use for."""
    rows = [
        {
            "service": subscription.host,
            "language": subscription.language,
            "created_at": subscription.created_at.isoformat(),
            "renewed_at": subscription.renewed_at.isoformat(),
        }
        for subscription in PushSubscription.objects.filter(player=player).order_by("pk")
    ]
    return {"push_subscriptions": rows}


def delete_old() -> None:
    old = PushSubscription.objects.filter(renewed_at__lt=timezone.now() - LIFE)
    while deletion.delete_some(old):
        deletion.pause_for_other_writers()


def _keep_to_the_cap(player: Player) -> None:
    theirs = PushSubscription.objects.filter(player=player)
    extra = theirs.order_by("-renewed_at").values_list("pk", flat=True)[MOST_A_PLAYER:]
    theirs.filter(pk__in=list(extra)).delete()
