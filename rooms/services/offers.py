"""Reading the offer of a rematch."""

from typing import Any

from django.db.models import QuerySet

from rooms.common.compiled_query import CompiledQuery
from rooms.models import Game, RematchAgreement

_FIELDS = [field.attname for field in RematchAgreement._meta.concrete_fields]


def of_game(game: Game) -> RematchAgreement | None:
    """Its `offered_by` is the game's own seat, so it costs no further query."""
    for row in _rows(game.pk):
        offer = RematchAgreement.from_db("default", _FIELDS, row)
        offer.offered_by = game.blue if offer.offered_by_id == game.blue_id else game.orange
        return offer
    return None


@CompiledQuery
def _rows(game: Any) -> QuerySet[RematchAgreement, Any]:
    return RematchAgreement.objects.filter(game=game).values_list(*_FIELDS)
