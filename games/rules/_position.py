"""A position, its legal moves, and the position that a move leads to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from games.rules import _checks, _fen
from games.rules._checks import WALLS_PER_SIDE
from games.rules._errors import IllegalMove, Reason
from games.rules._maze import DOWN, GOAL_ROWS, LEFT, RIGHT, UP, Maze
from games.rules._notation import SQUARES, parse_move, square_name
from games.rules._position_errors import PositionError, PositionReason
from games.rules._walls import WALLS, Wall, barriers, wall_names

MAX_PLIES = 1000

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
        return _SIDES[1 - self]


_SIDES = tuple(Side)


@dataclass(frozen=True)
class Position:
    """An immutable position; `Position()` is the start.

    `pawns` and `walls_left` are indexed by `Side`. A square is `9 * rank + file`, and bit
    `8 * rank + file` of `horizontal` or `vertical` is a wall, both counted from a1 = 0.
    `ply` counts the moves since the starting position, in which it was the turn of `first`.
    """

    pawns: tuple[int, int] = (4, 76)
    walls_left: tuple[int, int] = (WALLS_PER_SIDE, WALLS_PER_SIDE)
    horizontal: int = 0
    vertical: int = 0
    ply: int = 0
    first: Side = Side.BLUE

    @classmethod
    def after(cls, moves: Iterable[str], start: "Position | None" = None) -> "Position":
        """The position that the moves lead to from `start`, or else from the usual start."""
        position = start or cls()
        for move in moves:
            position = position.play(move)
        return position

    @classmethod
    def from_fen(cls, text: str) -> "Position":
        """The starting position that a position string gives. Raises `PositionError`."""
        horizontal, vertical, pawns, hands, turn = _fen.split_parts(text)
        position = cls(
            horizontal=_fen.read_walls(horizontal, "h"),
            vertical=_fen.read_walls(vertical, "v"),
            pawns=_fen.read_pawns(pawns),
            walls_left=_fen.read_hands(hands),
            first=_SIDES[_fen.read_turn(turn)],
        )
        position.check()
        return position

    @property
    def fen(self) -> str:
        """The position string in its standard form. It does not hold the number of moves."""
        parts = (
            "".join(name[:2] for name in wall_names(self.horizontal, 0)),
            "".join(name[:2] for name in wall_names(0, self.vertical)),
            " ".join(map(square_name, self.pawns)),
            " ".join(map(str, self.walls_left)),
            str(self.turn + 1),
        )
        return " ".join(" / ".join(parts).split())

    def check(self) -> None:
        """Raise `PositionError` if the position is impossible, however it was built."""
        if not _checks.is_within(self.first, Side.ORANGE):
            raise PositionError(PositionReason.BAD_TURN, text=self.first)
        if not _checks.is_within(self.ply, MAX_PLIES):
            raise PositionError(PositionReason.BAD_PLY, text=self.ply)
        _checks.check_pawns(self.pawns, self.turn)
        _checks.check_walls(self.horizontal, self.vertical)
        _checks.check_hands(self.walls_left, len(self.walls))
        _checks.check_routes(self.pawns, self._maze)

    @property
    def walls(self) -> list[str]:
        """The walls on the board: the horizontal ones first, each kind rank by rank."""
        return wall_names(self.horizontal, self.vertical)

    @property
    def turn(self) -> Side:
        return _SIDES[(self.ply + self.first) % 2]

    @property
    def winner(self) -> Side | None:
        blue, orange = self.pawns
        return Side.BLUE if blue >= 72 else Side.ORANGE if orange < 9 else None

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
        return self._wall_faults(WALLS.values())

    def shortest_route(self, side: Side) -> list[str]:
        """The squares from a side's pawn to its far row, as if the other pawn were not there."""
        return [square_name(at) for at in self._maze.route(self.pawns[side], GOAL_ROWS[side])]

    def play(self, move: str) -> "Position":
        """The position after a move. Raises `MalformedMove` or `IllegalMove`."""
        move = parse_move(move)
        if reason := self._fault(move):
            raise IllegalMove(move, reason)
        if move in SQUARES:
            return replace(self, pawns=self._set_own(self.pawns, SQUARES[move]), ply=self.ply + 1)
        slot, horizontal = WALLS[move].slot, WALLS[move].horizontal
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
            return self._wall_faults([WALLS[move]]).get(move)
        return None if move in self.pawn_moves() else self._pawn_fault(SQUARES[move])

    def _pawn_fault(self, square: int) -> Reason:
        if square in self.pawns:
            return Reason.OCCUPIED
        unwalled = replace(self, horizontal=0, vertical=0)
        walled_off = square_name(square) in unwalled.pawn_moves()
        return Reason.BLOCKED if walled_off else Reason.UNREACHABLE

    def _wall_faults(self, walls: Iterable[Wall]) -> dict[str, Reason]:
        if self.is_over or not self.walls_left[self.turn]:
            reason = Reason.GAME_OVER if self.is_over else Reason.NO_WALLS
            return {wall.name: reason for wall in walls}
        faults = {}
        placed = (self.vertical, self.horizontal)
        groups = barriers(self.horizontal, self.vertical)
        touched = sum(groups)
        for name, slot, horizontal, overlapping, points in walls:
            if placed[horizontal] & overlapping:
                faults[name] = Reason.OVERLAPS
            elif placed[not horizontal] >> slot & 1:
                faults[name] = Reason.CROSSES
            # Only a wall that meets one barrier at two points closes a loop.
            elif (
                (points & touched).bit_count() > 1
                and any((points & group).bit_count() > 1 for group in groups)
                and (seals := self._seals(slot, horizontal))
            ):
                faults[name] = seals
        return faults

    def _seals(self, slot: int, horizontal: bool) -> Reason | None:
        maze = self._maze.with_wall(slot, horizontal)
        blue, orange = map(maze.connects, self.pawns, GOAL_ROWS)
        return _SEALS[not blue, not orange]
