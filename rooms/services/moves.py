"""The one way in which a move is made, by a person or by Master."""

from django.utils import timezone

from games.rules import MoveError, Side, parse_move
from rooms import signals
from rooms.models import Ending, Game, Move
from rooms.refusals import Refusal
from rooms.services import _rows, clocks, state, turns
from rooms.services.table import Actor, Table


def play_move(code: str, actor: Actor, number: int, ply: int, text: str) -> int:
    """Check the seat and the rules, store the move, and return the room's version.

    The move answers the position after `ply` moves of game `number`. Sending a stored move
    again succeeds and changes nothing.
    """
    with turns.in_time(code) as table:
        game = table.game_for(actor, number)
        try:
            move = parse_move(text)
            if not _is_repeat(game, actor, ply, move):
                _check_turn(game, actor, ply)
                _store(table, game, move)
        except MoveError as error:
            raise Refusal.of_move(error) from None
    return table.room.version


def _is_repeat(game: Game, actor: Actor, ply: int, move: str) -> bool:
    return (
        ply < game.ply
        and game.seat(Side(ply % 2)).player_id == actor
        and game.moves.filter(ply=ply, notation=move).exists()
    )


def _check_turn(game: Game, actor: Actor, ply: int) -> None:
    if game.is_over:
        raise Refusal("game_over")
    if ply != game.ply:
        raise Refusal("stale")
    if game.seat(game.turn).player_id != actor:
        raise Refusal("not_your_turn")


def _store(table: Table, game: Game, move: str) -> None:
    position, now = game.position.play(move), timezone.now()
    row = Move(game_id=game.pk, ply=game.ply, notation=move, played_at=now)
    _rows.insert(row, "game_id", "ply", "notation", "played_at")
    if game.draw_offer == game.turn.other:
        game.draw_offer = None  # playing on declines it
    clocks.press(game, now)
    game.position = position
    if position.is_over:
        ending = Ending.LENGTH if position.winner is None else Ending.GOAL
        turns.finish(table, game, ending, position.winner)
        return
    state.publish_move(table.room, game, move)
    turns.begin_turn(game)
    signals.turn_changed.send(Game, game=game)
