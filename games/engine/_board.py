"""A position as compiled code sees it, and the position after a move.

A move is a byte: 0-63 a horizontal wall, 64-127 a vertical one, 128 + square a pawn move.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine._jit import compiled, inlined, unsigned
from games.engine._maze import (
    SEALED,
    Maze,
    Route,
    close,
    closed_by,
    find_route,
    meet,
    open_maze,
    within,
)
from games.rules import Position, square_name, wall_name

PAWN = 128
MOVE_NAMES = [wall_name(wall % 64, wall < 64) for wall in range(PAWN)]
MOVE_NAMES += [square_name(square) for square in range(81)]
MOVE_CODES = {name: code for code, name in enumerate(MOVE_NAMES)}
NO_MOVE = 255

# RandomState's stream is frozen, so node counts are the same under every version of NumPy.
_KEYS = np.random.RandomState(1).randint(-(2**63), 2**63 - 1, (2, 256), dtype=np.int64)
_HAND = 224
_TURN_KEY = int(_KEYS[0, NO_MOVE])


class Player(NamedTuple):
    square: int
    walls: int
    route: Route


class Board(NamedTuple):
    """`me` is the player to move, who is Blue if `side` is 0."""

    me: Player
    rival: Player
    side: int
    horizontal: int
    vertical: int
    maze: Maze
    key: int


@compiled
def set_up(
    squares: tuple[int, int], walls: tuple[int, int], placed: tuple[int, int], side: int
) -> Board:
    """Any position. The pairs hold the mover's value first, and the horizontal walls first."""
    maze, key = open_maze(), _TURN_KEY * side
    for wall in range(PAWN):
        if placed[wall >> 6] >> (wall & 63) & 1:
            maze, key = close(maze, closed_by(wall)), key ^ _KEYS[0, wall]
    for who in range(2):
        key ^= _KEYS[side ^ who, PAWN + squares[who]] ^ _KEYS[side ^ who, _HAND + walls[who]]
    me = Player(squares[0], walls[0], find_route(maze, squares[0], side))
    rival = Player(squares[1], walls[1], find_route(maze, squares[1], 1 - side))
    return Board(me, rival, side, placed[0], placed[1], maze, key)


def packed(position: Position) -> NDArray[np.int64]:
    """The seven numbers that `unpacked` reads."""
    order = position.turn, position.turn.other
    numbers = [pair[side] for pair in (position.pawns, position.walls_left) for side in order]
    numbers += [position.horizontal, position.vertical, position.turn]
    return np.array(numbers, np.uint64).view(np.int64)


@inlined
def unpacked(n: Any) -> Board:
    return set_up((n[0], n[1]), (n[2], n[3]), (n[4], n[5]), n[6])


@inlined
def key_after(board: Board, move: int) -> int:
    side, key = unsigned(board.side), board.key ^ _TURN_KEY
    if move >= PAWN:
        key ^= _KEYS[side, unsigned(PAWN + board.me.square)] ^ _KEYS[side, unsigned(move)]
    else:
        hand = _HAND + board.me.walls
        key ^= _KEYS[side, unsigned(hand)] ^ _KEYS[side, unsigned(hand - 1)]
        key ^= _KEYS[0, unsigned(move)]
    return int(key)


@inlined
def _rerouted(player: Player, side: int, maze: Maze, closed: Maze) -> Route:
    corridor = player.route.corridor
    lost = within(closed, corridor)
    if meet(lost.up, corridor) | meet(lost.right, corridor):
        return find_route(maze, player.square, side)
    return player.route


@compiled
def play(board: Board, move: int) -> Board:
    """The next position. After a wall, `is_sealed` says whether that wall was illegal."""
    me, rival, side, horizontal, vertical, maze, _ = board
    if move >= PAWN:
        me = Player(move - PAWN, me.walls, find_route(maze, move - PAWN, side))
    else:
        closed = closed_by(move)
        maze = close(maze, closed)
        me = Player(me.square, me.walls - 1, _rerouted(me, side, maze, closed))
        rival = Player(rival.square, rival.walls, _rerouted(rival, 1 - side, maze, closed))
        if move < 64:
            horizontal |= 1 << move
        else:
            vertical |= 1 << move - 64
    return Board(rival, me, 1 - side, horizontal, vertical, maze, key_after(board, move))


@inlined
def skip_turn(board: Board) -> Board:
    me, rival, side, horizontal, vertical, maze, key = board
    return Board(rival, me, 1 - side, horizontal, vertical, maze, key ^ _TURN_KEY)


@inlined
def with_rival_walls(board: Board, walls: int) -> Board:
    """The same position, but with this many walls in the rival's hand."""
    me, rival, side, horizontal, vertical, maze, key = board
    key ^= _KEYS[1 - side, _HAND + rival.walls] ^ _KEYS[1 - side, _HAND + walls]
    return Board(
        me, Player(rival.square, walls, rival.route), side, horizontal, vertical, maze, key
    )


@inlined
def is_sealed(board: Board) -> bool:
    return min(board.me.route.distance, board.rival.route.distance) == SEALED


@inlined
def is_lost(board: Board) -> bool:
    """Whether the last move won the game."""
    return board.rival.route.distance == 0
