"""How many are watching each room. The rows of a process that dies go with its `Node`."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet

from rooms.common.compiled_query import CompiledQuery
from rooms.models import Spectator
from rooms.services import presence


def record(changes: Sequence[tuple[Spectator, bool]]) -> list[None]:
    """Each is a spectator, and whether they have come or gone."""
    come = [spectator for spectator, has_come in changes if has_come]
    if come:
        node_id = presence.renew_node()
        for spectator in come:
            spectator.pk, spectator.node_id = None, node_id
    with transaction.atomic():
        Spectator.objects.bulk_create(come)
        gone = [spectator.pk for spectator, has_come in changes if not has_come]
        Spectator.objects.filter(pk__in=gone).delete()
    return [None] * len(changes)


def counts(codes: Collection[str]) -> dict[str, int]:
    """By the room's code. A room that nobody is watching is left out."""
    return dict(_counts(set(codes)))


@CompiledQuery
def _counts(codes: Any) -> QuerySet[Spectator, Any]:
    watching = Spectator.objects.filter(room__code__in=codes).values_list("room__code")
    return watching.annotate(Count("visitor", distinct=True))
