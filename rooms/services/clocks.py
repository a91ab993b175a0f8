"""Clock arithmetic. `blue_ms` and `orange_ms` hold what each side had when the turn began."""

from datetime import datetime, timedelta

from games.rules import Side
from rooms.models import TIME_CONTROLS, Game

_FIELDS = ("blue_ms", "orange_ms")


def wind(game: Game) -> None:
    """Give a new game its room's starting time."""
    if game.room.time_control:
        game.blue_ms = game.orange_ms = 1000 * TIME_CONTROLS[game.room.time_control][0]


def is_running(game: Game) -> bool:
    """Clocks start once both sides have moved."""
    return game.blue_ms is not None and game.ply >= 2 and not game.is_over


def remaining_ms(game: Game, side: Side, now: datetime) -> int:
    stored: int = getattr(game, _FIELDS[side])
    if not is_running(game) or side is not game.turn:
        return stored
    used = max(0, (now - game.turn_started_at) // timedelta(milliseconds=1))
    return max(0, stored - used)


def has_flagged(game: Game, now: datetime) -> bool:
    return is_running(game) and remaining_ms(game, game.turn, now) == 0


def stop(game: Game, now: datetime) -> None:
    """Charge the side to move for its turn, as the game ends."""
    if is_running(game):
        setattr(game, _FIELDS[game.turn], remaining_ms(game, game.turn, now))


def press(game: Game, now: datetime) -> None:
    """Charge the side to move and add its increment. Call it before the move is applied."""
    if is_running(game):
        increment = 1000 * TIME_CONTROLS[game.room.time_control][1]
        setattr(game, _FIELDS[game.turn], remaining_ms(game, game.turn, now) + increment)
    game.turn_started_at = now


def flag_time(game: Game) -> datetime | None:
    if not is_running(game):
        return None
    return game.turn_started_at + timedelta(milliseconds=getattr(game, _FIELDS[game.turn]))
