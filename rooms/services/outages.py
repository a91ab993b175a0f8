"""Time during which no web process was up is charged to nobody."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from rooms.models import Game, Node, Opponent, Pulse, Room, Seat, rooms_against, rooms_where

# Twice the time between pulses. A longer silence is an outage.
_OUTAGE = timedelta(seconds=2)
# A shorter one is not refunded to games that have days, since there may be very many of them.
_LONG_OUTAGE = timedelta(minutes=10)
# No live clock holds more than this, with every increment and gift.
_LONGEST_CLOCK = timedelta(hours=3)
_NUDGE = timedelta(microseconds=1)
_last_pulse: datetime | None = None
# A pulse that was ahead of this process's clock, and the time on that clock when it was found.
_ahead: tuple[datetime, datetime] | None = None
_T = TypeVar("_T")


def record_uptime() -> None:
    """Record that the site is up, first refunding any outage that has just ended.

    Every call changes the row. That is how `restore` sees a running site.
    """
    global _last_pulse
    now = timezone.now()
    if not Pulse.objects.filter(at__range=(now - _OUTAGE, now)).update(at=now):
        with transaction.atomic():
            last, _new = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
            now = timezone.now()
            has_stepped_back = _has_clock_stepped_back(last.at, now)
            if now - last.at > _OUTAGE or has_stepped_back:
                _refund_downtime(now - last.at, now)
                # Refunding a long outage may itself have held everyone up.
                if (held_up := timezone.now() - now) > _OUTAGE:
                    _refund_downtime(held_up, now + held_up)
            now = timezone.now()
            # Going back too soon would look like an outage to the process that wrote it.
            last.at = now if has_stepped_back else max(now, last.at + _NUDGE)
            last.save()
    _last_pulse = now


def run_without_charging_downtime(work: Callable[[], _T]) -> _T:
    """In one transaction, do something that reads a clock, with any outage refunded first.

    An outage can also begin and end while the work waits for the database. It is then undone and
    done again. It holds the room's lock, so nobody can have refunded that outage meanwhile.
    """
    for may_repeat in (True, False):
        if _is_late():
            record_uptime()
        with transaction.atomic():
            outcome = work()
            if not (may_repeat and _is_late()):
                break
            transaction.set_rollback(True)
    return outcome


def _is_late() -> bool:
    return _last_pulse is None or abs(timezone.now() - _last_pulse) > _OUTAGE


def _has_clock_stepped_back(at: datetime, now: datetime) -> bool:
    """Whether the pulse is ahead and stays put. A machine with a fast clock keeps moving it on."""
    global _ahead
    if at <= now:
        _ahead = None
        return False
    if _ahead is None or abs(at - _ahead[0]) > _OUTAGE / 4 or now < _ahead[1]:
        _ahead = at, now
    return now - _ahead[1] > _OUTAGE


def _refund_downtime(jump: timedelta, now: datetime) -> None:
    """Move turns and absences on by an outage, or back by as much as the clock stepped back."""
    games = _games_hurt_by(jump, now)
    timed = games.filter(rooms_where(lambda kind: kind.counts_time, "room__"))
    asked = games.filter(rooms_against(Opponent.MASTER, "room__"), due_at__gt=now)
    rooms = timed.values("room")
    # In order of code, as the sockets that are coming back just now lock theirs.
    affected = Room.objects.filter(pk__in=(timed | asked).values("room")).order_by("code")
    list(affected.select_for_update(no_key=True).values_list("pk"))
    # The new version makes open pages catch up.
    Room.objects.filter(pk__in=rooms).update(version=F("version") + 1)
    seats = Seat.objects.filter(room__in=rooms)
    if jump < timedelta():
        # A time that is not in the future may have been read since the step, and must stay.
        locked_at = timezone.now()
        timed = timed.filter(turn_started_at__gt=locked_at)
        seats = seats.filter(left_at__gt=locked_at)
        Node.objects.filter(seen_at__gt=locked_at).update(seen_at=locked_at)
    seats.update(left_at=F("left_at") + jump)
    timed.update(turn_started_at=F("turn_started_at") + jump, due_at=F("due_at") + jump)
    # A process may have died before it sent a turn's task, so Master is asked again at once.
    asked.update(due_at=now)


def _games_hurt_by(jump: timedelta, now: datetime) -> QuerySet[Game]:
    """After a short outage: live games, and the others whose time is nearly up."""
    if abs(jump) >= _LONG_OUTAGE:
        return Game.objects.filter(ending="")
    is_live = rooms_where(lambda kind: kind.clock or kind.opponent is Opponent.MASTER, "room__")
    is_close = Q(due_at__lte=now + _LONGEST_CLOCK) & (is_live | Q(due_at__lte=now + _LONG_OUTAGE))
    # These have no deadline to find them by. There are none unless an operator has cut the wait.
    is_soon_claimed = rooms_where(
        lambda kind: not kind.clock and kind.abandon_after and kind.abandon_after < _LONGEST_CLOCK,
        "room__",
    )
    return Game.objects.filter(is_close | is_soon_claimed & Q(ending=""))
