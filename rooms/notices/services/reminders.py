"""Reminding a player who is away on their move: once after some hours, and once near the end.

The sweep reads only the rows whose time has come, so a game that waits costs it nothing.
"""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from rooms.accounts.deletion import pause_for_other_writers
from rooms.common.refusals import Refusal
from rooms.models import Game
from rooms.notices.models import Kind, MailKind, Notice, Reminder
from rooms.notices.services import deadlines, inbox, mail
from rooms.services import commands
from rooms.services.actors import Actor, System
from rooms.services.loading import LockedRoom

REMIND_AFTER = timedelta(hours=4)
_BATCH = 500
_FIELDS = ["ply", "check_at", "away_since", "has_notice", "is_reminded", "is_warned"]


def turn_cause(game: Game) -> str:
    return f"turn:{game.pk}:{game.ply}"


def start(game: Game, *, has_notice: bool) -> None:
    """A turn has begun while its player is not looking."""
    _plan(Reminder(game=game, ply=game.ply, away_since=timezone.now(), has_notice=has_notice), game)


def resume(game: Game, *, has_just_left: bool = False) -> None:
    """Plan the turn's reminders again. Those that have been given are not repeated."""
    reminder = _of_this_turn(game)
    if has_just_left:
        reminder.away_since = timezone.now()
    _plan(reminder, game)


def withdraw_warning(game: Game) -> None:
    """Time is no longer low. A warning still in the inbox goes back to saying whose move it is."""
    if Reminder.objects.filter(game=game, is_warned=True).update(is_warned=False):
        warnings = Notice.objects.filter(room=game.room, kind=Kind.TIME_LOW)
        warnings.update(kind=Kind.YOUR_MOVE)


def stop(game: Game) -> None:
    Reminder.objects.filter(game=game).delete()


def sweep() -> None:
    """Safe to run in several processes at once."""
    due = Reminder.objects.filter(check_at__lte=timezone.now()).order_by("check_at")
    for code in list(due.values_list("game__room__code", flat=True)[:_BATCH]):
        with suppress(Refusal):  # The room is gone, or the database is out of reach.
            commands.run(_remind, code, System.SITE)
        pause_for_other_writers()


def _remind(locked: LockedRoom, actor: Actor) -> None:
    game, now = locked.game, timezone.now()
    Reminder.objects.filter(game__room=locked.room).update(check_at=None)
    if game is None or game.is_over:
        return
    seat = game.seat(game.turn)
    if seat.is_looking or seat.player_id is None:  # Looking away plans it again.
        return
    reminder = _of_this_turn(game)
    if not reminder.is_warned and deadlines.is_low(game):
        reminder.is_warned = reminder.is_reminded = True
        cause = f"low:{game.pk}:{game.ply}:{now.timestamp()}"
        inbox.notify(seat.player_id, Kind.TIME_LOW, cause, locked.room)
        if not deadlines.is_live(game):
            mail.owe_reminder(game, MailKind.TIME_LOW)
    elif not reminder.is_reminded and reminder.away_since + REMIND_AFTER <= now:
        reminder.is_reminded = True
        if not reminder.has_notice:  # They saw the move, and left without answering it.
            inbox.notify(seat.player_id, Kind.YOUR_MOVE, turn_cause(game), locked.room)
        mail.owe_reminder(game, MailKind.MOVE_OWED)
    _plan(reminder, game)


def _of_this_turn(game: Game) -> Reminder:
    stored = Reminder.objects.filter(game=game, ply=game.ply).first()
    return stored or Reminder(game=game, ply=game.ply, away_since=timezone.now())


def _plan(reminder: Reminder, game: Game) -> None:
    times = [
        None if reminder.is_reminded else reminder.away_since + REMIND_AFTER,
        None if reminder.is_warned else deadlines.warning_time(game),
    ]
    reminder.check_at = min(filter(None, times), default=None)
    Reminder.objects.bulk_create(
        [reminder], update_conflicts=True, unique_fields=["game"], update_fields=_FIELDS
    )
