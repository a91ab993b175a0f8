"""Making a move, for a person or for Master."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from games.rules import MoveError, parse_move
from rooms.models import Ending, Game, Move
from rooms.services import advice, clocks, raw_sql, state, steps, turns
from rooms.services.actors import Actor, holder_of
from rooms.services.loading import LockedRoom
from rooms.services.refusals import refused, refused_move

# All that a move changes in a game that goes on.
GAME_FIELDS = (
    "ply",
    "board",
    "draw_offer",
    "blue_ms",
    "orange_ms",
    "clock_held",
    "turn_started_at",
    "due_at",
)
MOVE_FIELDS = ("game_id", "ply", "notation", "played_at")


def play_move(locked: LockedRoom, actor: Actor, number: int, ply: int, move: str) -> None:
    """Answer the position after `ply` moves of the room's game `number`.

    Sending a stored move again succeeds and changes nothing.
    """
    game = locked.game_for(actor, number)
    try:
        move = parse_move(move)
        if _is_repeat(game, actor, ply, move):
            return
        _check_turn(game, actor, ply)
        if isinstance(actor, int) and game.seat(game.turn.other).is_master:
            advice.refuse_move_if_live(actor, game, move)
        position = game.position.play(move)
    except MoveError as error:
        raise refused_move(error) from None

    row = Move(game=game, ply=ply, notation=move, played_at=timezone.now())
    if game.draw_offer == game.turn.other:
        game.draw_offer = None  # playing on declines it
    clocks.charge_move(game, row.played_at)
    game.position = position
    clocks.hold_for_absent_player(game)
    if position.is_over:
        ending = Ending.LENGTH if position.winner is None else Ending.GOAL
        with transaction.atomic():  # One of the steps that follow a game's end may refuse.
            raw_sql.insert([row], *MOVE_FIELDS)
            turns.finish(locked, game, ending, position.winner)
    else:
        turns.begin_turn(game)
        locked.room.version += 1
        locked.new_move = row


def store_new_moves(rooms: Iterable[LockedRoom]) -> None:
    """Write the moves of any number of rooms together, and then publish them."""
    moves = [locked.new_move for locked in rooms if locked.new_move]
    raw_sql.write(
        raw_sql.Write(moves, MOVE_FIELDS, is_new=True),
        raw_sql.Write([move.game for move in moves], GAME_FIELDS),
        raw_sql.Write([move.game.room for move in moves], ("version",)),
    )
    for move in moves:
        state.publish_move(move)
        steps.move_stored.run(move.game)


def _is_repeat(game: Game, actor: Actor, ply: int, move: str) -> bool:
    return (
        ply < game.ply
        and holder_of(game.seat(game.turn_at(ply))) == actor
        and game.moves.filter(ply=ply, notation=move).exists()
    )


def _check_turn(game: Game, actor: Actor, ply: int) -> None:
    if game.is_over:
        raise refused("game_over")
    if ply != game.ply:
        raise refused("stale")
    if holder_of(game.seat(game.turn)) != actor:
        raise refused("not_your_turn")
