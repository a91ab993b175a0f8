"""When the player to move stands to lose the game, and how long before that they are warned."""

from datetime import datetime, timedelta

from django.utils import timezone

from rooms.models import Game
from rooms.services import clocks

_DAY = timedelta(days=1)
# For a turn that may last more than a day, one that may last a day, and a live one.
_WARNINGS = (_DAY, timedelta(hours=6), timedelta(seconds=20))


def deadline(game: Game) -> datetime | None:
    """Time runs out, the game is called off, or, with no clock, the win can be claimed.

    While the player is on the site, the last is as if they left now.
    """
    if due := clocks.deadline(game):
        return due
    wait = game.room.policy.abandon_after
    if game.is_over or wait is None:
        return None
    return max(game.seat(game.turn).left_at or timezone.now(), game.turn_started_at) + wait


def warning_time(game: Game) -> datetime | None:
    """None where an operator lets a win be claimed so soon that every turn would bring one."""
    policy, due = game.room.policy, deadline(game)
    if policy.days_a_move or not game.has_begun:
        allowed = policy.first_move_deadline
    else:
        allowed = None if policy.clock else policy.abandon_after
        if allowed and allowed < _DAY:
            return None
    long, one_day, live = _WARNINGS
    if allowed is None or allowed < _DAY:
        return due and due - live
    return due and due - (long if allowed > _DAY else one_day)


def is_live(game: Game) -> bool:
    """Whether the turn is a matter of minutes, which is too short for mail."""
    policy = game.room.policy
    return policy.starts_at_once or (policy.clock is not None and game.has_begun)


def is_low(game: Game) -> bool:
    warning = warning_time(game)
    return warning is not None and warning <= timezone.now()
