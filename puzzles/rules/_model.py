"""A puzzle as immutable values. `parse_puzzle` is what checks them."""

from dataclasses import dataclass
from functools import cache

from puzzles.rules._pitch import LANES, SQUARES, THIRDS, row_of

BADGES = ("finisher", "header", "high_pass", "high_receive", "step")
DEFAULT_SHOT_RANGE = 2
MAX_ATTACKERS = 6
MAX_DEFENDERS = 6
MAX_REACTIONS = 3
MAX_RANGE = 6
DIFFICULTIES = ("lesson", "easy", "medium", "hard")
MAX_ORDER = 32767
MAX_LENGTHS = {"slug": 80, "title": 120, "hint": 300, "name": 24}

Ranges = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Area:
    lanes: tuple[str, ...] = tuple(LANES)
    thirds: tuple[str, ...] = tuple(THIRDS)

    @property
    def squares(self) -> tuple[str, ...]:
        return _squares(self.lanes, self.thirds)


@cache
def _squares(lanes: tuple[str, ...], thirds: tuple[str, ...]) -> tuple[str, ...]:
    columns = "".join(LANES[lane] for lane in lanes)
    rows = [row for third in thirds for row in THIRDS[third]]
    return tuple(square for square in SQUARES if square[0] in columns and row_of(square) in rows)


@dataclass(frozen=True)
class Attacker:
    name: str
    start: str | Area
    passes: Ranges = ()
    runs: Ranges = ()
    badges: frozenset[str] = frozenset()
    shot_range: int = DEFAULT_SHOT_RANGE


@dataclass(frozen=True)
class Goalkeeper:
    square: str
    covers: tuple[str, ...] = ()


@dataclass(frozen=True)
class When:
    """The conditions of a reaction; None holds for every pass."""

    passer: str | None = None
    receiver: str | None = None
    from_area: Area | None = None
    to_area: Area | None = None
    ball: str | None = None


@dataclass(frozen=True)
class Move:
    square: str


@dataclass(frozen=True)
class Shift:
    direction: str
    squares: int = 1


@dataclass(frozen=True)
class Press:
    whom: str


@dataclass(frozen=True)
class Cut:
    reach: int


Then = Move | Shift | Press | Cut


@dataclass(frozen=True)
class Reaction:
    when: When
    then: Then
    once: bool = False


@dataclass(frozen=True)
class Defender:
    name: str
    square: str
    reactions: tuple[Reaction, ...] = ()


@dataclass(frozen=True)
class Listing:
    """Where a site shows a puzzle. With no `difficulty`, the site works one out."""

    difficulty: str | None = None
    order: int = 1000
    daily_only: bool = False


@dataclass(frozen=True)
class Puzzle:
    """A puzzle has a `listing` in format 2, and none in format 1."""

    slug: str
    title: str
    attackers: tuple[Attacker, ...]
    goalkeeper: Goalkeeper
    defenders: tuple[Defender, ...] = ()
    hint: str = ""
    listing: Listing | None = None

    def attacker_index(self, name: str) -> int | None:
        """Which card has this name, whatever its letter case."""
        wanted = name.strip().casefold()
        cards = enumerate(self.attackers)
        return next((index for index, card in cards if card.name.casefold() == wanted), None)
