"""The rules of the wall game, on the standard library alone.

>>> position = Position.after(["e2", "e8", "e3h"])
>>> position.turn.name, position.walls_left
('ORANGE', (9, 10))
>>> position.illegal_walls()["e3v"].value
'crosses'
>>> position.fen
'e3 / / e2 e8 / 9 10 / 2'
>>> Position.from_fen(position.fen).play("e7").turn.name
'BLUE'
"""

from games.rules._checks import WALLS_PER_SIDE
from games.rules._errors import IllegalMove, MalformedMove, MoveError, Reason
from games.rules._notation import parse_move, square_name, wall_name
from games.rules._position import MAX_PLIES, Position, Side
from games.rules._position_errors import PositionError, PositionReason

__all__ = [
    "MAX_PLIES",
    "WALLS_PER_SIDE",
    "IllegalMove",
    "MalformedMove",
    "MoveError",
    "Position",
    "PositionError",
    "PositionReason",
    "Reason",
    "Side",
    "parse_move",
    "square_name",
    "wall_name",
]
