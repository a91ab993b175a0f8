"""What may stop players from writing to each other, or from playing again. It is read afresh."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from rooms.accounts.models import Block, Player
from rooms.common.compiled_query import CompiledQuery

_FIELDS = ("id", "user_id", "muted_until", "suspended_until")


class Standing:
    """Of any number of players, in two queries."""

    def __init__(self, player_ids: Collection[int | None]) -> None:
        # Each can say whether it `is_muted` or `is_suspended`.
        self.players: dict[int | None, Player] = {
            row[0]: Player.from_db("default", _FIELDS, row) for row in _players(set(player_ids))
        }
        users = {player.user_id for player in self.players.values() if player.user_id}
        self._blocks = set(map(frozenset, _blocks_among(users))) if len(users) > 1 else set()

    def is_blocked(self, a: Player, b: Player) -> bool:
        """Whether either has blocked the other."""
        return frozenset((a.user_id, b.user_id)) in self._blocks


@CompiledQuery
def _players(ids: Any) -> QuerySet[Player, Any]:
    return Player.objects.filter(pk__in=ids).values_list(*_FIELDS)


@CompiledQuery
def _blocks_among(users: Any) -> QuerySet[Block, Any]:
    blocks = Block.objects.filter(blocker__in=users, blocked__in=users)
    return blocks.values_list("blocker", "blocked")
