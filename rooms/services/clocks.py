"""Clock arithmetic. `blue_ms` and `orange_ms` hold what each side had when the turn began."""

from datetime import datetime, timedelta

from games.rules import Side
from rooms.models import Game

DAY_MS = 86_400_000
_FIELDS = ("blue_ms", "orange_ms")


def set_starting_time(game: Game) -> None:
    policy = game.room.policy
    if policy.days_a_move:
        game.blue_ms = game.orange_ms = DAY_MS * policy.days_a_move
    elif policy.clock:
        game.blue_ms = game.orange_ms = 60_000 * policy.clock.minutes


def is_running(game: Game) -> bool:
    """A live clock starts once the game has begun. Days are counted from the first turn."""
    if game.blue_ms is None or game.is_over:
        return False
    return game.has_begun or bool(game.room.policy.days_a_move)


def remaining_ms(game: Game, side: Side, now: datetime) -> int:
    stored: int = getattr(game, _FIELDS[side])
    if not is_running(game) or side is not game.turn:
        return stored
    used = max(0, (now - game.turn_started_at) // timedelta(milliseconds=1))
    return max(0, stored - used)


def add(game: Game, side: Side, ms: int) -> None:
    setattr(game, _FIELDS[side], getattr(game, _FIELDS[side]) + ms)


def stop(game: Game, now: datetime) -> None:
    """Charge the side to move for its turn, as the game ends."""
    if is_running(game):
        setattr(game, _FIELDS[game.turn], remaining_ms(game, game.turn, now))


def charge_move(game: Game, now: datetime) -> None:
    """Charge the side to move and add its increment. Call it before the move is applied."""
    policy = game.room.policy
    if policy.days_a_move:
        setattr(game, _FIELDS[game.turn], DAY_MS * policy.days_a_move)
    elif policy.clock and is_running(game):
        stop(game, now)
        add(game, game.turn, 1000 * policy.clock.increment_seconds)
    game.turn_started_at = now


def hold_for_absent_player(game: Game) -> None:
    """Outside tournaments, a live clock never starts against someone who has left.

    Call it after a move is applied.
    """
    policy = game.room.policy
    may_wait = game.ply == 2 and policy.clock is not None and not policy.in_tournament
    game.clock_held = may_wait and game.seat(game.turn).left_at is not None


def deadline(game: Game) -> datetime | None:
    """When the side to move runs out of time, if it ever does."""
    if is_running(game):
        return game.turn_started_at + timedelta(milliseconds=getattr(game, _FIELDS[game.turn]))
    allowed = game.room.policy.first_move_deadline
    if allowed and not game.has_begun and not game.is_over:
        return game.turn_started_at + allowed
    return None
