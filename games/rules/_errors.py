"""Why a move is refused."""

from enum import StrEnum

from games._i18n import gettext_noop


class Reason(StrEnum):
    """The rule that a move breaks."""

    MALFORMED = "malformed"
    GAME_OVER = "game_over"
    OCCUPIED = "occupied"
    BLOCKED = "blocked"
    UNREACHABLE = "unreachable"
    NO_WALLS = "no_walls"
    OVERLAPS = "overlaps"
    CROSSES = "crosses"
    SEALS_BLUE = "seals_blue"
    SEALS_ORANGE = "seals_orange"
    SEALS_BOTH = "seals_both"

    @property
    def sentence(self) -> str:
        """The rule in English; also its key in the message catalogue."""
        return _SENTENCES[self]


_SENTENCES = {
    Reason.MALFORMED: gettext_noop("A move is a square such as e2 or a wall such as e3h."),
    Reason.GAME_OVER: gettext_noop("The game is already over."),
    Reason.OCCUPIED: gettext_noop("A pawn already stands on that square."),
    Reason.BLOCKED: gettext_noop("A wall is in the way."),
    Reason.UNREACHABLE: gettext_noop("The pawn cannot reach that square in one move."),
    Reason.NO_WALLS: gettext_noop("That side has no walls left."),
    Reason.OVERLAPS: gettext_noop("That wall overlaps another."),
    Reason.CROSSES: gettext_noop("That wall crosses another."),
    Reason.SEALS_BLUE: gettext_noop("That wall seals in Blue."),
    Reason.SEALS_ORANGE: gettext_noop("That wall seals in Orange."),
    Reason.SEALS_BOTH: gettext_noop("That wall seals in both Blue and Orange."),
}


class MoveError(ValueError):
    """A move that cannot be played. `move` is its text and `reason` the rule that it breaks."""

    def __init__(self, move: str, reason: Reason) -> None:
        super().__init__(move, reason)
        self.move = move
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.move!r}: {self.reason.sentence}"


class MalformedMove(MoveError):
    """The text names no square and no wall."""


class IllegalMove(MoveError):
    """The move is well written, but the position does not allow it."""
