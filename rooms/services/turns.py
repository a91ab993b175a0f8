"""A game's life: its start, the start of each turn, and its end."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.rules import Position, Side
from rooms.common import queues
from rooms.models import Connection, Ending, Game, Move, Opponent, Seat
from rooms.services import advice, clocks, raw_sql, state, steps
from rooms.services.loading import LockedRoom

MASTER_TASK = "rooms.master_move"
_MASTER_GRACE = timedelta(seconds=5)
_ALL_FIELDS = [field.attname for field in Game._meta.concrete_fields if not field.primary_key]


def start_game(locked: LockedRoom, blue: Seat, orange: Seat, set_up: Sequence[str] = ()) -> Game:
    """From the room's starting position.

    `set_up` is moves that are on the board already: legal, in standard spelling, not final.
    """
    start = locked.room.start
    if start and locked.room.policy.opponent is Opponent.MASTER:
        # Master may move at once, and that would be advice.
        advice.refuse_if_live(blue.player_id or orange.player_id, set_up, start)
    number = locked.game.number + 1 if locked.game else 1
    game = locked.game = Game(room=locked.room, number=number, blue=blue, orange=orange)
    game.position, game.start_ply = Position.after(set_up, start), len(set_up)
    clocks.set_starting_time(game)
    game.save()
    Move.objects.bulk_create(
        Move(game=game, ply=ply, notation=move) for ply, move in enumerate(set_up)
    )
    begin_turn(game)
    raw_sql.update([game], "due_at")
    steps.game_started.run(game)
    return game


def begin_turn(game: Game) -> None:
    """Set the time by which the server must act, for the caller to save, and wake Master."""
    master_to_move = game.seat(game.turn).is_master
    game.due_at = master_deadline() if master_to_move else clocks.deadline(game)
    if master_to_move:
        wake_master(game)


def wake_master(game: Game) -> None:
    queues.send("master", MASTER_TASK, game.pk, game.ply)


def master_deadline() -> datetime:
    """When a move that is asked of Master now counts as lost, and is asked for again."""
    return timezone.now() + timedelta(milliseconds=settings.MASTER_THINK_MS) + _MASTER_GRACE


def finish(locked: LockedRoom, game: Game, ending: Ending, winner: Side | None) -> None:
    game.ended_at = timezone.now()
    if ending not in {Ending.GOAL, Ending.LENGTH}:  # a last move has stopped its own clock
        clocks.stop(game, game.ended_at)
    game.ending, game.winner = ending, winner
    game.due_at = game.draw_offer = None
    raw_sql.update([game], *_ALL_FIELDS)
    steps.game_finished.run(game)
    state.publish(locked)


def hold_clock_if_started_since(game: Game, gone_at: datetime) -> None:
    """The side to move turns out to have been gone since then. The caller publishes."""
    if not (game.is_over or game.clock_held) and game.turn_started_at >= gone_at:
        clocks.hold_for_absent_player(game)
        if game.clock_held:
            game.due_at = clocks.deadline(game)
            game.save(update_fields=["clock_held", "due_at"])
            steps.clock_changed.run(game)


def start_held_clock(game: Game) -> None:
    """The player for whom the clock was waiting is back. The caller publishes."""
    game.clock_held, game.turn_started_at = False, timezone.now()
    game.due_at = clocks.deadline(game)
    game.save(update_fields=["clock_held", "turn_started_at", "due_at"])
    steps.clock_changed.run(game)


def end_if_out_of_time(locked: LockedRoom) -> None:
    game = locked.game
    if game and (deadline := clocks.deadline(game)) and deadline <= timezone.now():
        if game.has_begun:
            finish(locked, game, Ending.TIME, game.turn.other)
        elif locked.room.policy.in_tournament:
            finish(locked, game, Ending.FORFEIT, None if _nobody_came(game) else game.turn.other)
        else:
            finish(locked, game, Ending.ABORTED, None)


def _nobody_came(game: Game) -> bool:
    """Blue has not moved in a live game, and Orange has not been on the site since it started."""
    left_at = game.orange.left_at
    if game.ply or not game.room.policy.clock or left_at is None or left_at > game.started_at:
        return False
    return not Connection.objects.filter(player=game.orange.player_id).exists()
