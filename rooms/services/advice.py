"""Master gives no advice on an online game that the asker is still playing.

Every way of asking it passes through here.
"""

from collections.abc import Iterable, Sequence

from django.db.models import F, Q
from django.db.models.functions import Length

from games.boards import Board, boards_of
from games.rules import WALLS_PER_SIDE, Position
from rooms.models import Game, Move, Opponent, rooms_against
from rooms.services.refusals import refused

# Before this, two games may well stand alike by chance.
_OPENING_PLIES = 8
# A position string begins with its walls. Once some stand, a set position is past that stage.
_STARTS_WITH_WALLS = ~Q(room__start_fen="") & ~Q(room__start_fen__startswith="/ /")
# The present board and the two before it.
_GUARDED = 3
# However many walls came in between, each pawn's last step before those boards is this near.
_RECENT_PLIES = _GUARDED + 2 * (WALLS_PER_SIDE + 1)
# Other rooms' moves wait for a move's transaction, so it reads only the games played in last.
_GAMES_CHECKED_IN_A_MOVE = 20


def refuse_if_live(
    player_id: int | None, moves: Sequence[str], start: Position | None = None
) -> None:
    """Refuse a line from the beginning of a game, if it meets a guarded board."""
    if player_id:
        _refuse_any(boards_of(moves, start), guarded_boards(player_id))


def refuse_move_if_live(player_id: int, game: Game, move: str) -> None:
    """Refuse a move against Master, from a guarded board or onto one: its reply is advice too."""
    if guarded := guarded_boards(player_id, _GAMES_CHECKED_IN_A_MOVE):
        _refuse_any(list(boards_of([*game.record(), move], game.room.start))[-2:], guarded)


def _refuse_any(boards: Iterable[Board], guarded: set[Board]) -> None:
    if not guarded.isdisjoint(boards):
        raise refused("live_game")


def guarded_boards(player_id: int, most_games: int | None = None) -> set[Board]:
    """The latest boards of the player's unfinished online games, and their mirror images."""
    online = Game.objects.filter(rooms_against(Opponent.PERSON, "room__"))
    is_distinctive = Q(ply__gte=_OPENING_PLIES) | _STARTS_WITH_WALLS
    own = online.filter(is_distinctive, ending="", room__seats__player=player_id)
    live = own.order_by("-turn_started_at").values_list("pk", "room__start_fen")[:most_games]
    games = {pk: [Board.at(Position.from_fen(fen) if fen else None)] for pk, fen in live}
    # Older pawn moves have left no trace, so a long game costs no more than a short one.
    telling = (
        Move.objects.filter(game__in=list(games))
        .alias(letters=Length("notation"))
        .filter(Q(letters=3) | Q(ply__gte=F("game__ply") - _RECENT_PLIES))
    )
    for game, ply, move in telling.order_by("ply").values_list("game", "ply", "notation"):
        boards = games[game]
        boards.append(boards[-1].after(move, boards[0].is_blues_turn == (ply % 2 == 0)))
    latest = {board for boards in games.values() for board in boards[-_GUARDED:]}
    return latest | {board.mirrored() for board in latest}
