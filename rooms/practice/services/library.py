"""The tactics that a site has, and which one a player gets next."""

import random
from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import tactics
from rooms.accounts.models import Player
from rooms.practice.models import Attempt, Progress, Tactic

# A player solves about two in three of the tactics that are rated this much below them.
_EASIER_BY = 100
# The choice is among so many on each side of that rating, so that classmates get different ones.
_NEAREST = 8


def load_shipped() -> int:
    return add(tactics.shipped_rows())


def add(rows: Iterable[dict[str, Any]]) -> int:
    """Returns how many were new. The others keep their ratings, and stay withdrawn if they are."""
    known = set(Tactic.objects.filter(owner=None).values_list("code", flat=True))
    new = [Tactic(code=r["id"], data=r, rating=r["rating"]) for r in rows if r["id"] not in known]
    # Two servers may start together.
    return len(Tactic.objects.bulk_create(new, ignore_conflicts=True))


def offered() -> QuerySet[Tactic]:
    return Tactic.objects.filter(owner=None, is_withdrawn=False)


def progress_of(player: Player | None) -> Progress:
    """A newcomer's is not stored."""
    return (player and Progress.objects.filter(player=player).first()) or Progress()


def queue_of(player: Player) -> QuerySet[Tactic]:
    """Their own missed wins that are due, or will be."""
    return Tactic.objects.filter(owner=player, due_at__isnull=False).order_by("due_at", "pk")


def due_for(player: Player) -> QuerySet[Tactic]:
    return queue_of(player).filter(due_at__lte=timezone.now())


def next_code(player: Player | None, after: Tactic | None = None) -> str | None:
    """Their own first, then a new one of about their level, and then the longest untouched."""
    others = offered().exclude(pk=after.pk) if after else offered()
    if player is None:
        return _nearest(others, Progress().rating)
    due = due_for(player)
    if after and after.owner_id != player.pk:
        # Any that they skipped wait for their next visit.
        due = due.none()
    elif after and after.due_at and after.due_at <= timezone.now():
        # It was skipped, and so were those before it.
        due = due.filter(due_at__gt=after.due_at)
    tried = Attempt.objects.filter(player=player, score__isnull=False)
    untried = others.exclude(Exists(tried.filter(tactic=OuterRef("pk"))))
    again = tried.filter(tactic__in=others).order_by("played_at")
    return (
        due.values_list("code", flat=True).first()
        or _nearest(untried, progress_of(player).rating)
        or again.values_list("tactic__code", flat=True).first()
    )


def _nearest(choices: QuerySet[Tactic], rating: float) -> str | None:
    target, rows = rating - _EASIER_BY, choices.values_list("rating", "code")
    above = rows.filter(rating__gte=target).order_by("rating")[:_NEAREST]
    below = rows.filter(rating__lt=target).order_by("-rating")[:_NEAREST]
    nearest = sorted([*above, *below], key=lambda row: abs(row[0] - target))[:_NEAREST]
    return random.choice(nearest)[1] if nearest else None
