"""How a tournament is changed: under its lock, and with its open pages told afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.forms import model_to_dict

from rooms.realtime import broadcast
from rooms.tournaments.models import EarlyEnd, Status, Tournament
from rooms.tournaments.services.refusals import refused


def group(code: str) -> str:
    return f"tournament.{code}"


def tell_pages(code: str) -> None:
    broadcast.push(group(code), {"type": "stale"})


@contextmanager
def changing(code: str) -> Iterator[Tournament]:
    """One transaction. What the block does to the tournament's own row is saved."""
    with transaction.atomic():
        locked = Tournament.objects.select_for_update(no_key=True).filter(code=code).first()
        if locked is None:
            raise refused("no_tournament")
        before = model_to_dict(locked)
        yield locked
        if model_to_dict(locked) != before:
            locked.save()
        tell_pages(code)


def finish(locked: Tournament, early_end: EarlyEnd | None = None) -> None:
    locked.status, locked.early_end = Status.FINISHED, early_end or locked.early_end
    locked.is_round_in_play, locked.next_round_at = False, None
