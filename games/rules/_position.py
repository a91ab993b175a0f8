"""A position, its legal moves, and the position that a move leads to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from games.rules._errors import IllegalMove, Reason
from games.rules._maze import DOWN, GOAL_ROWS, LEFT, RIGHT, UP, Maze
from games.rules._notation import SQUARES, WALLS, parse_move, square_name

MAX_PLIES = 1000
WALLS_PER_SIDE = 10

_STEPS = (UP, DOWN, LEFT, RIGHT)
_SEALS = {
    (False, False): None,
    (True, False): Reason.SEALS_BLUE,
    (False, True): Reason.SEALS_ORANGE,
    (True, True): Reason.SEALS_BOTH,
}


class Side(IntEnum):
    BLUE = 0
    ORANGE = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


def _overlapping_slots(slot: int, horizontal: bool) -> int:
    """The slot itself and its two neighbours along the wall's length."""
    if horizontal:
        return 0b111 << slot >> 1 & 0xFF << slot // 8 * 8
    return 0x10101 << slot >> 8


@dataclass(frozen=True)
class Position:
    """An immutable position; `Position()` is the start.

    `pawns` and `walls_left` are indexed by `Side`. A square is `9 * rank + file`, and bit
    `8 * rank + file` of `horizontal` or `vertical` is a wall, both counted from a1 = 0.
    """

    pawns: tuple[int, int] = (4, 76)
    walls_left: tuple[int, int] = (WALLS_PER_SIDE, WALLS_PER_SIDE)
    horizontal: int = 0
    vertical: int = 0
    ply: int = 0

    @classmethod
    def after(cls, moves: Iterable[str]) -> "Position":
        """The position that the moves lead to from the start."""
        position = cls()
        for move in moves:
            position = position.play(move)
        return position

    @property
    def turn(self) -> Side:
        return Side(self.ply % 2)

    @property
    def winner(self) -> Side | None:
        return next((side for side in Side if GOAL_ROWS[side] >> self.pawns[side] & 1), None)

    @property
    def is_over(self) -> bool:
        """Whether a side has won, or the game is drawn by its length."""
        return self.winner is not None or self.ply >= MAX_PLIES

    def legal_moves(self) -> list[str]:
        """Every legal move, sorted; none in a finished game."""
        return sorted([*self.pawn_moves(), *(WALLS.keys() - self.illegal_walls().keys())])

    def pawn_moves(self) -> list[str]:
        """The squares that the side to move may go to, sorted."""
        if self.is_over:
            return []
        return sorted(square_name(square) for step in _STEPS for square in self._landings(step))

    def illegal_walls(self) -> dict[str, Reason]:
        """Every wall that the side to move may not place, with the rule against it."""
        if self.is_over:
            return dict.fromkeys(WALLS, Reason.GAME_OVER)
        return {name: why for name, wall in WALLS.items() if (why := self._wall_fault(*wall))}

    def play(self, move: str) -> "Position":
        """The position after a move. Raises `MalformedMove` or `IllegalMove`."""
        move = parse_move(move)
        if reason := self._fault(move):
            raise IllegalMove(move, reason)
        if move in SQUARES:
            return replace(self, pawns=self._set_own(self.pawns, SQUARES[move]), ply=self.ply + 1)
        slot, horizontal = WALLS[move]
        return replace(
            self,
            walls_left=self._set_own(self.walls_left, self.walls_left[self.turn] - 1),
            horizontal=self.horizontal | horizontal << slot,
            vertical=self.vertical | (not horizontal) << slot,
            ply=self.ply + 1,
        )

    def _set_own(self, pair: tuple[int, int], value: int) -> tuple[int, int]:
        return (value, pair[1]) if self.turn is Side.BLUE else (pair[0], value)

    @cached_property
    def _maze(self) -> Maze:
        return Maze.of(self.horizontal, self.vertical)

    @cached_property
    def _routes(self) -> list[Maze | None]:
        return [self._maze.route(self.pawns[side], GOAL_ROWS[side]) for side in Side]

    def _landings(self, step: int) -> list[int]:
        """Where setting off in one direction can end: a step, a jump, or beside the other pawn."""
        here, other = self.pawns[self.turn], self.pawns[self.turn.other]
        if not self._maze.is_open(here, step):
            return []
        if here + step != other:
            return [here + step]
        if self._maze.is_open(other, step):
            return [other + step]
        sideways = (LEFT, RIGHT) if step in (UP, DOWN) else (UP, DOWN)
        return [other + aside for aside in sideways if self._maze.is_open(other, aside)]

    def _fault(self, move: str) -> Reason | None:
        if self.is_over:
            return Reason.GAME_OVER
        if move in WALLS:
            return self._wall_fault(*WALLS[move])
        return None if move in self.pawn_moves() else self._pawn_fault(SQUARES[move])

    def _pawn_fault(self, square: int) -> Reason:
        if square in self.pawns:
            return Reason.OCCUPIED
        unwalled = replace(self, horizontal=0, vertical=0)
        walled_off = square_name(square) in unwalled.pawn_moves()
        return Reason.BLOCKED if walled_off else Reason.UNREACHABLE

    def _wall_fault(self, slot: int, horizontal: bool) -> Reason | None:
        if not self.walls_left[self.ply % 2]:
            return Reason.NO_WALLS
        along, across = self.horizontal, self.vertical
        if not horizontal:
            along, across = across, along
        if along & _overlapping_slots(slot, horizontal):
            return Reason.OVERLAPS
        if across >> slot & 1:
            return Reason.CROSSES
        maze = self._maze.with_wall(slot, horizontal)
        return _SEALS[self._is_sealed(Side.BLUE, maze), self._is_sealed(Side.ORANGE, maze)]

    def _is_sealed(self, side: Side, maze: Maze) -> bool:
        # Most walls miss the pawn's present route, which spares them the search.
        if (route := self._routes[side]) is not None and maze.covers(route):
            return False
        return maze.route(self.pawns[side], GOAL_ROWS[side]) is None
