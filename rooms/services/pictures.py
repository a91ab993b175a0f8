"""What a picture of a position shows. The moves are taken to be legal, so no rule is asked."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models.functions import Length

from games.rules import WALLS_PER_SIDE, Position, Side, square_name
from rooms.accounts.models import Portrait
from rooms.models import Game, Move
from rooms.services.state import Message

SIDES = ("blue", "orange")
# The colour of a wall that stood before the first move.
_NEUTRAL = "neutral"


@dataclass(frozen=True)
class Picture:
    """`rooms/templatetags/boards.py` draws it. `walls` gives each wall's colour."""

    pawns: tuple[str, str] = ("e1", "e9")
    walls: dict[str, str] = field(default_factory=dict)
    # The last wall, or the last pawn move's two squares.
    last: tuple[str, ...] = ()
    # Orange has the other one.
    blue_portrait: str = Portrait.RONALDO
    # What each side held before it placed the walls of its colour.
    walls_at_start: tuple[int, int] = (WALLS_PER_SIDE, WALLS_PER_SIDE)


def after(
    moves: Sequence[str], blue_portrait: str = Portrait.RONALDO, start: Position | None = None
) -> Picture:
    start = start or Position()
    pawns, walls = list(map(square_name, start.pawns)), dict.fromkeys(start.walls, _NEUTRAL)
    last: tuple[str, ...] = ()
    for ply, move in enumerate(moves, start.turn):
        if len(move) == 3:
            walls[move], last = SIDES[ply % 2], (move,)
        else:
            last = (pawns[ply % 2], move)
            pawns[ply % 2] = move
    return Picture((pawns[0], pawns[1]), walls, last, blue_portrait, start.walls_left)


def of_snapshot(snapshot: Message) -> Picture:
    """Until there is a game, whoever made the room is Blue."""
    game = snapshot["game"] or {"moves": [], "seats": {"blue": 0}}
    portrait, start = (
        snapshot["seats"][game["seats"]["blue"]]["portrait"],
        snapshot["room"]["start"],
    )
    return after(game["moves"], portrait, start and Position.from_fen(start["fen"]))


def of_games(games: Sequence[Game]) -> dict[int, Picture]:
    """By each game's id, in one query. Its row has the pawns, but not who placed each wall."""
    placed = defaultdict(list)
    moves = Move.objects.alias(letters=Length("notation")).filter(game__in=games, letters=3)
    for game_id, ply, wall in moves.values_list("game", "ply", "notation"):
        placed[game_id].append((ply, wall))
    return {game.pk: _of_game(game, placed[game.pk]) for game in games}


def _of_game(game: Game, placed: list[tuple[int, str]]) -> Picture:
    position = game.position
    blue, orange = (square_name(position.pawns[side]) for side in Side)
    # A wall may have been stored since the game's row was read.
    played = {wall: SIDES[game.turn_at(ply)] for ply, wall in placed if ply < game.ply}
    standing = {wall: _NEUTRAL for wall in position.walls if wall not in played}
    return Picture((blue, orange), standing | played)
