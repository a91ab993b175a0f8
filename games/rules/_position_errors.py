"""Why a position is refused."""

from enum import StrEnum

from games._i18n import gettext_noop
from games._text import quotable


class PositionReason(StrEnum):
    """What is wrong with a position, or with the string that was meant to give one."""

    MALFORMED = "malformed"
    BAD_WALL = "bad_wall"
    WRONG_LIST = "wrong_list"
    BAD_PAWNS = "bad_pawns"
    BAD_HANDS = "bad_hands"
    BAD_TURN = "bad_turn"
    BAD_PLY = "bad_ply"
    SAME_SQUARE = "same_square"
    REPEATED_WALL = "repeated_wall"
    OVERLAPS = "overlaps"
    CROSSES = "crosses"
    TOO_MANY_WALLS = "too_many_walls"
    BLUE_SEALED = "blue_sealed"
    ORANGE_SEALED = "orange_sealed"
    BOTH_HOME = "both_home"
    WINNER_TO_MOVE = "winner_to_move"


_SENTENCES = {
    PositionReason.MALFORMED: gettext_noop(
        "A position has five parts with slashes between them: horizontal walls, vertical walls, "
        "pawns, walls in hand and the side to move, as in c3f6 / d5 / e4 e7 / 8 9 / 2."
    ),
    PositionReason.BAD_WALL: gettext_noop(
        "“%(text)s” is not a wall. A wall is named by a square from a1 to h8."
    ),
    PositionReason.WRONG_LIST: gettext_noop(
        "The wall %(wall)s is in the wrong list. Horizontal walls come first, then vertical ones."
    ),
    PositionReason.BAD_PAWNS: gettext_noop(
        "“%(text)s” does not give the pawns. They need two squares from a1 to i9, Blue's first."
    ),
    PositionReason.BAD_HANDS: gettext_noop(
        "“%(text)s” does not give the walls in hand. They need two numbers from 0 to 10, "
        "Blue's first."
    ),
    PositionReason.BAD_TURN: gettext_noop(
        "“%(text)s” is not a side to move. Write 1 for Blue or 2 for Orange."
    ),
    PositionReason.BAD_PLY: gettext_noop("A game cannot have had %(text)s moves."),
    PositionReason.SAME_SQUARE: gettext_noop("Both pawns stand on %(square)s."),
    PositionReason.REPEATED_WALL: gettext_noop("The wall %(wall)s is listed twice."),
    PositionReason.OVERLAPS: gettext_noop("The wall %(wall)s overlaps %(other)s."),
    PositionReason.CROSSES: gettext_noop("The wall %(wall)s crosses %(other)s."),
    PositionReason.TOO_MANY_WALLS: gettext_noop(
        "There are %(count)s walls on the board and in hand, but a game has only 20."
    ),
    PositionReason.BLUE_SEALED: gettext_noop("The walls seal in Blue on %(square)s."),
    PositionReason.ORANGE_SEALED: gettext_noop("The walls seal in Orange on %(square)s."),
    PositionReason.BOTH_HOME: gettext_noop(
        "Blue on %(blue)s and Orange on %(orange)s cannot both have reached the far row."
    ),
    PositionReason.WINNER_TO_MOVE: gettext_noop(
        "The pawn on %(square)s has already won, so it cannot be the one to move."
    ),
}


class PositionError(ValueError):
    """A position that cannot be. `template % params` is the sentence, in English.

    `template` is also the sentence's key in the message catalogue.
    """

    def __init__(self, reason: PositionReason, **params: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.template = _SENTENCES[reason]
        self.params = {name: quotable(str(value)) for name, value in params.items()}

    def __str__(self) -> str:
        return self.template % self.params
