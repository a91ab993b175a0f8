"""The state of an attempt, its actions and its events."""

from dataclasses import dataclass
from enum import StrEnum

from puzzles.rules._errors import Notice, Rejected, excerpt
from puzzles.rules._model import Puzzle
from puzzles.rules._notices import notice
from puzzles.rules._pitch import TARGETS, parse_square, row_of


class Status(StrEnum):
    PLAYING = "playing"
    GOAL = "goal"
    OFFSIDE_TRAP = "offside_trap"
    INTERCEPTED = "intercepted"
    BLOCKED = "blocked"
    SAVED = "saved"
    BAD_PLACEMENT = "bad_placement"


@dataclass(frozen=True, slots=True)
class State:
    """Squares are in card order, None for the bench; `used` holds (defender, reaction) indexes."""

    attackers: tuple[str | None, ...]
    defenders: tuple[str, ...]
    used: frozenset[tuple[int, int]] = frozenset()
    holder: int = 0
    high: bool = False
    stepped: bool = False
    moves: int = 0
    status: Status = Status.PLAYING

    @property
    def ball(self) -> str:
        """The holder's square."""
        square = self.attackers[self.holder]
        assert square is not None
        return square

    @property
    def offside_row(self) -> int | None:
        """The last defender's row: a receiver on a lower one is offside."""
        return min(map(row_of, self.defenders)) if self.defenders else None

    def is_offside(self, square: str) -> bool:
        return row_of(square) < (self.offside_row or 0)


def is_empty(puzzle: Puzzle, state: State, square: str) -> bool:
    return not (
        square in state.attackers or square in state.defenders or square == puzzle.goalkeeper.square
    )


@dataclass(frozen=True, slots=True)
class Action:
    """`player` is the receiver or the runner; `to` is a square, or the target of a shot."""

    kind: str
    player: str = ""
    to: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.kind, self.player, self.to)))


def parse_action(puzzle: Puzzle, text: object) -> Action:
    """Read an action in any letter case. Raises `Rejected` if it is malformed."""
    match text.casefold().split() if isinstance(text, str) else None:
        case ["pass" | "high" as kind, name]:
            return Action(kind, _card_name(puzzle, name))
        case ["step", place] if square := parse_square(place):
            return Action("step", to=square)
        case ["run", name, place] if square := parse_square(place):
            return Action("run", _card_name(puzzle, name), square)
        case ["shoot", target] if target.upper() in TARGETS:
            return Action("shoot", to=target.upper())
    raise Rejected(notice("malformed", text=excerpt(text)))


def _card_name(puzzle: Puzzle, name: str) -> str:
    index = puzzle.attacker_index(name)
    if index is None:
        raise Rejected(notice("unknown_player", name=excerpt(name)))
    return puzzle.attackers[index].name


@dataclass(frozen=True, slots=True)
class Event:
    """One thing to show: `kind` is "reaction" or the kind of the action.

    `player` reacts, passes, steps, runs or shoots. `end` is where he or the ball stops: a square,
    or a target for a shot that reaches the goal line.
    """

    kind: str
    player: str
    start: str
    end: str
    reaction: int | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an accepted action led to. `loss` is set if it lost the attempt."""

    action: Action
    state: State
    events: tuple[Event, ...]
    loss: Notice | None = None
