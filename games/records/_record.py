"""What a record holds, once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.records._tags import player_names, tag_value
from games.rules import Position, Side

# How a record writes each winner; None is a draw.
RESULTS: Mapping[Side | None, str] = {Side.BLUE: "1-0", Side.ORANGE: "0-1", None: "1/2-1/2"}

_WINS = {RESULTS[Side.BLUE], RESULTS[Side.ORANGE]}
# The results that fit each way of ending a game before a pawn is home.
_EARLY_ENDINGS: Mapping[str, set[str]] = {
    "resignation": _WINS,
    "abandonment": _WINS,
    "time": _WINS,
    "agreement": {RESULTS[None]},
    "forfeit": _WINS,
    "adjudication": set(RESULTS.values()),
}


class Convention(StrEnum):
    """A way of naming squares and walls."""

    STANDARD = "standard"
    FIRST_ON_E9 = "first_on_e9"
    UPPER_LEFT = "upper_left"
    # It differs only where moves are run together: e2he3 is then e2 and e3h, not e2h and e3.
    ORIENTATION_FIRST = "orientation_first"


@dataclass(frozen=True)
class Note:
    """What is said of a move. `mark` is such as `!?`, and `variations` could replace the move."""

    mark: str = ""
    comment: str = ""
    variations: tuple["Variation", ...] = ()


@dataclass(frozen=True)
class Variation:
    """`notes[1]` is on the first move, and `notes[0]` comes before it."""

    moves: tuple[str, ...]
    notes: Mapping[int, Note] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """Moves in standard spelling. `result` is `1-0`, `0-1`, `1/2-1/2` or, if unknown, None.

    `notes` are numbered as in a `Variation`. `convention` is how the text was read.
    """

    moves: tuple[str, ...]
    tags: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    result: str | None = None
    notes: Mapping[int, Note] = field(default_factory=dict)
    convention: Convention = field(default=Convention.STANDARD, compare=False)

    @property
    def start(self) -> Position | None:
        """The position in the tag `FEN`; None if the game begins in the usual way."""
        start = Position.from_fen(self.tags["FEN"]) if self.tags.get("FEN") else None
        return None if start == Position() else start

    @property
    def players(self) -> tuple[str, str]:
        """Blue's name and Orange's, from whichever tags give them. An unknown one is empty."""
        return player_names(self.tags)

    def tag(self, name: str) -> str:
        """A tag's value, whatever the case of its name. Empty for a placeholder such as `?`."""
        return tag_value(self.tags, name.lower())

    @property
    def ending(self) -> str:
        """The tag `Ending`; empty if the moves or the result contradict it."""
        ending = self.tags.get("Ending", "").strip().lower()
        if not ending:
            return ""
        end = Position.after(self.moves, self.start)
        if ending == "aborted":
            # A game that was played to its end can be made void, and then has the result *.
            is_void = not end.is_over or self.tags.get("Result") == "*"
            return ending if is_void and not self.result else ""
        if end.is_over:
            return ending if ending == ("length" if end.winner is None else "goal") else ""
        fits = ending in _EARLY_ENDINGS and self.result in {None, *_EARLY_ENDINGS[ending]}
        return ending if fits else ""
