"""Locks on players' rows."""

from rooms.accounts.models import Player


def lock_players(*players: int) -> None:
    """Make a player's changes happen one at a time. SQLite's transactions already do."""
    list(
        Player.objects.select_for_update(no_key=True)
        .filter(pk__in=players)
        .order_by("pk")
        .values("pk")
    )
