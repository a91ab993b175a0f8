"""Locks on players' rows."""

from typing import Any

from django.db.models import QuerySet

from rooms.accounts.models import Player
from rooms.common.compiled_query import CompiledQuery


def lock_players(*players: int) -> None:
    """Make a player's changes happen one at a time. SQLite's transactions already do."""
    _locked(set(players))


@CompiledQuery
def _locked(players: Any) -> QuerySet[Player, Any]:
    held = Player.objects.filter(pk__in=players).order_by("pk").select_for_update(no_key=True)
    return held.values_list("pk")
