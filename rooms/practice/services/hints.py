"""Three hints for a move: its idea, its area, and the move itself."""

import zlib
from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.analysis.routes import is_wall
from games.rules import Position, square_name
from games.tactics import Idea, onward_steps

IDEA, AREA, MOVE = LEVELS = (1, 2, 3)
NAMES = {
    Idea.BACK_DOOR: _("Closing the back door"),
    Idea.PROTECT: _("A protecting wall"),
    Idea.WAITING: _("A waiting move"),
    Idea.LONG_WAY: _("The long way round"),
    Idea.LENGTHEN: _("Lengthening the route"),
    Idea.JUMP_PARITY: _("Jump parity"),
    Idea.LAST_WALL: _("The last wall"),
}
_SENTENCES = {
    Idea.BACK_DOOR: _("Close your own other route. Then no wall may cut the short one."),
    Idea.PROTECT: _("Find the wall that would hurt you most, and put yours in its way."),
    Idea.WAITING: _("Do not commit yourself yet. Wait, and let your rival choose first."),
    Idea.LONG_WAY: _("Your shortest route can be cut. Set off along another."),
    Idea.LENGTHEN: _("Follow your rival's route, and find where a wall makes it longest."),
    Idea.JUMP_PARITY: _("The pawns will meet. Count who gets to jump."),
    Idea.LAST_WALL: _("It is time for your last wall."),
}
_AREA_SQUARES = 4


def hint(level: int, position: Position, move: str, ideas: Sequence[Idea]) -> dict[str, object]:
    """Each level holds back what the next one tells."""
    if level == IDEA:
        return {"level": level, "says": _idea(position, move, ideas)}
    if level == AREA:
        corners = _area(position, move)
        gaps = dict(zip(("first", "last"), corners, strict=True))
        on_a_wall = gettext("Place a wall in the area from %(first)s to %(last)s.") % gaps
        says = on_a_wall if is_wall(move) else gettext("Move your pawn.")
        return {"level": level, "says": says, "area": corners}
    return {"level": level, "says": gettext("Play %(move)s.") % {"move": move}, "move": move}


def _idea(position: Position, move: str, ideas: Sequence[Idea]) -> str:
    if ideas:
        with_a_jump = [Idea.JUMP_PARITY] if Idea.JUMP_PARITY in ideas[1:] else []
        return " ".join(str(_SENTENCES[idea]) for idea in (ideas[0], *with_a_jump))
    if move in onward_steps(position):
        return gettext("No trick is needed now. Make for the far row.")
    return gettext("A wall can change the race, though it adds no step yet.")


def _area(position: Position, move: str) -> tuple[str, str]:
    """Two corners. A wall is not always in the middle, or the area would give it away."""
    if is_wall(move):
        rank, file, size = int(move[1]) - 1, ord(move[0]) - ord("a"), _AREA_SQUARES
        down, left = divmod(zlib.crc32(position.fen.encode()) % (size - 1) ** 2, size - 1)
        rank, file = (min(max(at, 0), 9 - size) for at in (rank - down, file - left))
        return square_name(9 * rank + file), square_name(9 * rank + file + 10 * (size - 1))
    square = square_name(position.pawns[position.turn])
    return square, square
