"""Handing what a guest has to the account that they sign in to.

The guest's row stays, without its token: a request that is under way may still write for it, and
it keeps its seat in any room where the account has the other one.
"""

from django.db import transaction

from rooms.accounts import steps
from rooms.accounts.models import Player


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    """All or nothing. Of two sign-ins racing in one browser, the first gets the guest."""
    if _locked(guest).token_hash is None:
        return
    steps.guest_merging.run(guest, account)
    # Last, because changing a unique column makes everything that refers to the row wait.
    Player.objects.filter(pk=guest.pk).update(token_hash=None, merged_into=account, is_kept=False)


@transaction.atomic
def merge_late_changes(guest: Player) -> None:
    """After acting for a guest: if they signed in meanwhile, hand over what was just made too."""
    if account := _locked(guest).merged_into:
        steps.guest_merging.run(guest, account)


def _locked(guest: Player) -> Player:
    return Player.objects.select_for_update(no_key=True).filter(pk=guest.pk).first() or Player()
