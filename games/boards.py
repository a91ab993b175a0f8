"""What stands on the board, however a game came to it. The moves are taken to be legal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.rules import Position, Side, square_name

_MIRRORED_SQUARE = str.maketrans("abcdefghi", "ihgfedcba")
# A wall is named by the left one of its two files.
_MIRRORED_WALL = str.maketrans("abcdefgh", "hgfedcba")


class Board(NamedTuple):
    walls: frozenset[str] = frozenset()
    pawns: tuple[str, str] = ("e1", "e9")
    is_blues_turn: bool = True

    @classmethod
    def at(cls, start: Position | None) -> "Board":
        if start is None:
            return cls()
        blue, orange = map(square_name, start.pawns)
        return cls(frozenset(start.walls), (blue, orange), start.turn is Side.BLUE)

    def after(self, move: str, by_blue: bool) -> "Board":
        """`move` is in standard spelling."""
        if len(move) == 3:
            return Board(self.walls | {move}, self.pawns, not by_blue)
        blue, orange = self.pawns
        return Board(self.walls, (move, orange) if by_blue else (blue, move), not by_blue)

    def mirrored(self) -> "Board":
        """With left and right exchanged."""
        walls = frozenset(wall[0].translate(_MIRRORED_WALL) + wall[1:] for wall in self.walls)
        blue, orange = (square.translate(_MIRRORED_SQUARE) for square in self.pawns)
        return Board(walls, (blue, orange), self.is_blues_turn)


def boards_of(moves: Iterable[str], start: Position | None = None) -> Iterator[Board]:
    """The board at the start, and after each move."""
    yield (board := Board.at(start))
    for move in moves:
        yield (board := board.after(move, board.is_blues_turn))
