"""Time during which no web process was up is charged to nobody."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import ParamSpec, TypeVar

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from rooms.models import Game, Mode, Pulse, Room, Seat
from rooms.refusals import Refusal

# Twice the time between pulses. A longer silence is an outage.
_OUTAGE = timedelta(seconds=2)
_last_pulse: datetime | None = None
_P = ParamSpec("_P")
_T = TypeVar("_T")


def pulse() -> None:
    """Record that the site is up, first making good any outage that has just ended."""
    global _last_pulse
    now = timezone.now()
    # If this write is held up, `now` is old, and going back to it would count the outage again.
    if not Pulse.objects.filter(at__gte=now - _OUTAGE).update(at=Greatest("at", Value(now))):
        with transaction.atomic():
            last, _new = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
            now = timezone.now()
            if now - last.at > _OUTAGE:
                _make_good(now - last.at, now)
            last.at = now = timezone.now()
            last.save()
    _last_pulse = now


def fairly(judge: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Run, in a web process, something that reads a clock, with any outage made good first.

    An outage can also begin and end while `judge` waits for the database. Its work is then undone
    and done again. It holds the room's lock, so nobody can have made that outage good meanwhile.
    """
    for may_repeat in (True, False):
        if _is_late():
            pulse()
        with transaction.atomic():
            try:
                outcome: _T | Refusal = judge(*args, **kwargs)
            except Refusal as refusal:  # A flag that fell on the way stays down.
                outcome = refusal
            if not (may_repeat and _is_late()):
                break
            transaction.set_rollback(True)
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def _is_late() -> bool:
    return _last_pulse is None or timezone.now() - _last_pulse > _OUTAGE


def _make_good(outage: timedelta, now: datetime) -> None:
    online = Game.objects.filter(ending="", room__mode=Mode.ONLINE)
    asked = Game.objects.filter(due_at__gt=now, room__mode=Mode.COMPUTER)
    rooms = online.values("room")
    # In order of code, as the sockets that are coming back just now lock theirs.
    affected = Room.objects.filter(pk__in=(online | asked).values("room")).order_by("code")
    list(affected.select_for_update(no_key=True).values_list("pk"))
    # The new version makes open pages catch up.
    Room.objects.filter(pk__in=rooms).update(version=F("version") + 1)
    online.update(turn_started_at=F("turn_started_at") + outage, due_at=F("due_at") + outage)
    Seat.objects.filter(room__in=rooms).update(left_at=F("left_at") + outage)
    # An in-memory queue died with its process, so Master is asked again at once.
    asked.update(due_at=now)
