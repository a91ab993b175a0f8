"""Legal moves."""

from typing import Any

from games.engine._board import PAWN, Board, is_lost, is_sealed, play
from games.engine._jit import bit_count, compiled, inlined, lowest_bit, shift_down
from games.engine._maze import Maze, cutting_slots, is_open

_FILE_A = 0x0101010101010101
_FILE_H = ~(0x7F * _FILE_A)
_RANK_1 = 0xFF
_RANK_8 = -1 << 56


@compiled
def pawn_moves(maze: Maze, square: int, other: int) -> int:
    """Up to five moves, one in each byte from the lowest up."""
    moves = 0
    for step in (9, -9, 1, -1):
        if not is_open(maze, square, step):
            continue
        if square + step != other:
            moves = moves << 8 | PAWN + square + step
        elif is_open(maze, other, step):
            moves = moves << 8 | PAWN + other + step
        else:
            for aside in (10 - abs(step), abs(step) - 10):
                if is_open(maze, other, aside):
                    moves = moves << 8 | PAWN + other + aside
    return moves


@inlined
def _lattice(flat: int, upright: int) -> tuple[int, int]:
    """The inner grid points that horizontal walls touch, and those that vertical walls touch."""
    return (
        flat | flat << 1 & ~_FILE_A | shift_down(flat, 1) & ~_FILE_H,
        upright | upright << 8 | shift_down(upright, 8),
    )


@inlined
def clashes(walls: tuple[int, int]) -> tuple[int, int]:
    """Where a horizontal and a vertical wall would overlap or cross one of these."""
    flat, upright = _lattice(walls[0], walls[1])
    return flat | walls[1], upright | walls[0]


@inlined
def empty_slots(board: Board) -> tuple[int, int]:
    flat, upright = clashes((board.horizontal, board.vertical))
    return ~flat, ~upright


@inlined
def free_slots(board: Board) -> tuple[int, int]:
    """Where the mover could put a horizontal and a vertical wall, if sealing in were allowed."""
    return empty_slots(board) if board.me.walls else (0, 0)


@inlined
def contacts(board: Board, vertical: int) -> tuple[int, int]:
    """Slots whose wall touches a wall or the edge at one point or more, and at two or more."""
    flat, upright = _lattice(board.horizontal, board.vertical)
    middle = flat | upright
    if vertical:
        first, last = middle << 8 | _RANK_1, shift_down(middle, 8) | _RANK_8
    else:
        first, last = middle << 1 | _FILE_A, shift_down(middle, 1) | _FILE_H
    return first | middle | last, first & last | middle & (first | last)


@compiled
def _legal_slots(board: Board) -> tuple[int, int]:
    flat, upright = free_slots(board)
    mine = cutting_slots(board.maze, board.me.route)
    theirs = cutting_slots(board.maze, board.rival.route)
    for vertical in range(2):
        # Only a wall that joins two obstacles and cuts a present route can seal a pawn in.
        risky = contacts(board, vertical)[1] & (mine[vertical] | theirs[vertical])
        risky &= upright if vertical else flat
        while risky:
            slot = lowest_bit(risky)
            risky &= risky - 1
            if is_sealed(play(board, 64 * vertical + slot)):
                flat &= ~(1 - vertical << slot)
                upright &= ~(vertical << slot)
    return flat, upright


@compiled
def list_moves(board: Board, moves: Any) -> int:
    """Write every legal move into an array, and return their number."""
    if is_lost(board):
        return 0
    count, steps = 0, pawn_moves(board.maze, board.me.square, board.rival.square)
    while steps:
        moves[count] = steps & 0xFF
        count, steps = count + 1, steps >> 8
    legal = _legal_slots(board)
    for vertical in range(2):
        slots = legal[vertical]
        while slots:
            moves[count] = 64 * vertical + lowest_bit(slots)
            count, slots = count + 1, slots & slots - 1
    return count


@compiled
def count_moves(board: Board) -> int:
    if is_lost(board):
        return 0
    flat, upright = _legal_slots(board)
    steps = pawn_moves(board.maze, board.me.square, board.rival.square)
    count: int = bit_count(flat) + bit_count(upright) + bit_count(steps & PAWN * 0x0101010101)
    return count
