"""The rules of the wall game, on the standard library alone.

>>> position = Position.after(["e2", "e8", "e3h"])
>>> position.turn.name, position.walls_left
('ORANGE', (9, 10))
>>> position.illegal_walls()["e3v"].value
'crosses'
"""

from games.rules._errors import IllegalMove, MalformedMove, MoveError, Reason
from games.rules._notation import parse_move, square_name, wall_name
from games.rules._position import MAX_PLIES, WALLS_PER_SIDE, Position, Side

__all__ = [
    "MAX_PLIES",
    "WALLS_PER_SIDE",
    "IllegalMove",
    "MalformedMove",
    "MoveError",
    "Position",
    "Reason",
    "Side",
    "parse_move",
    "square_name",
    "wall_name",
]
