"""Recording the pushes that are owed, and waking a worker. `push_delivery` sends them."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from rooms.common import queues
from rooms.common.compiled_query import CompiledQuery
from rooms.notices.models import Notice
from rooms.notices.models.push import OwedPush, PushSubscription

TASK = "notices.send_pushes"


def owe(notice: Notice) -> None:
    """Call it in the notice's transaction."""
    if browsers := _browsers(notice.player_id):
        OwedPush.objects.bulk_create(
            OwedPush(notice=notice, subscription_id=pk) for (pk,) in browsers
        )
        queues.send("notices", TASK)


@CompiledQuery
def _browsers(player: Any) -> QuerySet[PushSubscription, Any]:
    return PushSubscription.objects.filter(player=player).values_list("pk")


def sweep() -> None:
    if due().exists():
        queues.send("notices", TASK)


def due() -> QuerySet[OwedPush]:
    return OwedPush.objects.filter(due_at__lte=timezone.now())
