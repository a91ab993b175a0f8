"""Deletes what nobody will miss. A game that has begun is never deleted, nor are its players."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from rooms.accounts.deletion import pause_for_other_writers
from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.models import Game, Opponent, Room, Seat, rooms_against
from rooms.services import commands, seating, steps
from rooms.services.actors import Actor, System
from rooms.services.loading import LockedRoom

INVITATION_LIFE = timedelta(days=30)
GUEST_LIFE = timedelta(days=90)
_BATCH = 200


def sweep() -> None:
    """Safe to run in several processes at once."""
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    for delete_old_rows in steps.expiries:
        delete_old_rows()
    _keep(_old_rooms().filter(_is_used()))
    kept_seats = Seat.objects.filter(player=OuterRef("pk"), room__is_kept=True)
    _keep(_old_players().filter(Exists(kept_seats)))
    for code in list(_unused_rooms().values_list("code", flat=True)):
        with suppress(Refusal):  # It has just been closed.
            commands.run(_delete_if_unused, code, System.SITE)
    while ids := list(_empty_guests().values_list("pk", flat=True)[:_BATCH]):
        _delete_guests(ids)


def _keep(rows: QuerySet[Room] | QuerySet[Player]) -> None:
    """Mark what will never expire, so that later sweeps do not grow with all that is stored."""
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _BATCH):
        batch = rows.filter(pk__in=ids[start : start + _BATCH])
        free = batch.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
        with transaction.atomic():
            rows.model.objects.filter(pk__in=list(free)).update(is_kept=True)
        pause_for_other_writers()


def _old_rooms() -> QuerySet[Room]:
    return Room.objects.filter(is_kept=False, created_at__lt=timezone.now() - INVITATION_LIFE)


def _old_players() -> QuerySet[Player]:
    return Player.objects.filter(is_kept=False, created_at__lt=timezone.now() - GUEST_LIFE)


def _is_used() -> Q:
    """Of a room: something was played in it, or somebody is waiting for that."""
    games = Game.objects.filter(room=OuterRef("pk"))
    is_played = Exists(games.exclude(number=1, ply=0, ending=""))
    return Q(is_played) | Q(Exists(games)) & rooms_against(Opponent.PERSON)


def _unused_rooms() -> QuerySet[Room]:
    """Old invitations and untouched boards. A room that its player is looking at stays."""
    return _old_rooms().filter(connections=None).exclude(_is_used())


def _delete_if_unused(locked: LockedRoom, actor: Actor) -> None:
    if _unused_rooms().filter(pk=locked.room.pk).exists():
        seating.delete_room(locked, actor)


def _empty_guests() -> QuerySet[Player]:
    """No row of any app refers to them. Asking the models keeps that true of future tables."""
    guests = _old_players().filter(user=None)
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            rows = relation.field.model._base_manager
            guests = guests.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return guests


@transaction.atomic
def _delete_guests(ids: list[int]) -> None:
    """Look again with the rows locked: one of them may have just come back and begun a puzzle."""
    list(Player.objects.filter(pk__in=ids).order_by("pk").select_for_update().values("pk"))
    _empty_guests().filter(pk__in=ids).delete()
