"""What the network is told about a position.

A position is a set of bits. The bits name real squares and slots; `INPUT_ROWS` turns the board
over for Orange, so that the network always plays up the board.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine._board import Board
from games.engine._delays import threats
from games.engine._jit import inlined, shift_down, unsigned
from games.engine._maze import LOW_SQUARES, only

WORDS = 13
INPUTS = 64 * WORDS
# For each file of a pawn, the slots of four ranks that are on the board and within two files.
_NEAR_FILES = np.array([(0xFF << 2 >> file & 0xF) * 0x01010101 for file in range(9)])


def _input_rows() -> NDArray[np.int16]:
    rows = np.tile(np.arange(INPUTS, dtype=np.int16), (2, 1))
    rows[1, :128] ^= 56
    for low, high in ((128, 256), (192, 274), (320, 448), (384, 466)):
        bits = np.r_[low : low + LOW_SQUARES, high : high + 18]
        rows[1, bits] = bits.reshape(9, 9)[::-1].ravel()
    rows[1, 64 * 11 : 64 * 12] ^= 24
    return rows


INPUT_ROWS = _input_rows()


@inlined
def _run(count: int, most: int) -> int:
    """A count as a run of ones: near counts share their weights, and a step changes one input."""
    return (1 << min(count, most)) - 1


@inlined
def _danger(delays: Any, victim: int) -> int:
    """32 bits on what one wall could do to a pawn."""
    worst, small, large, sealing = threats(delays, victim)
    return (
        _run(worst, 12)
        | _run(large, 6) << 12
        | _run(small + 1 >> 1, 8) << 18
        | _run(sealing, 6) << 26
    )


@inlined
def _near_walls(board: Board, square: int) -> int:
    """The walls in the 4 by 4 slots round a square: for each rank, 4 bits of each orientation."""
    corner, files = 8 * (square // 9) + square % 9 - 18, _NEAR_FILES[unsigned(square % 9)]
    up, down = max(-corner, 0), max(corner, 0)
    flat, upright = shift_down(board.horizontal, down), shift_down(board.vertical, down)
    near: int = flat << up & files | (upright << up & files) << 4
    return near


@inlined
def _meeting(board: Board) -> int:
    """Where the rival stands as the mover sees it, and who would get to jump if they met."""
    me, rival = board.me.square, board.rival.square
    ahead, aside = (rival // 9 - me // 9) * (1 - 2 * board.side), rival % 9 - me % 9
    place = 7 * min(max(ahead + 3, 0), 6) + min(max(aside + 3, 0), 6)
    return 1 << place | 1 << 49 + (me + rival & 1) + 2 * (ahead > 0) + 4 * (abs(aside) > 1)


@inlined
def describe(board: Board, delays: Any, words: Any) -> None:
    """`delays` is what `find_delays` gave for this board."""
    me, rival = board.me, board.rival
    mine, theirs = me.route.corridor, rival.route.corridor
    here, there = only(me.square), only(rival.square)
    hands = (1 << me.walls) - 1 | (1 << rival.walls) - 1 << 10
    lead = min(max(rival.route.distance - me.route.distance, -8), 7)
    armed = 2 * (me.walls > 0) + (rival.walls > 0)
    words[0] = board.horizontal
    words[1] = board.vertical
    words[2] = mine[0]
    words[3] = theirs[0]
    words[4] = mine[1] | theirs[1] << 18 | hands << 36
    words[5] = here[0]
    words[6] = there[0]
    words[7] = here[1] | there[1] << 18 | 1 << 46 + me.walls - rival.walls
    words[8] = _run(me.route.distance, 32) | _run(rival.route.distance, 32) << 32
    words[9] = 1 << 16 * armed + 8 + lead
    words[10] = _danger(delays, 0) * (rival.walls > 0) | _danger(delays, 1) * (me.walls > 0) << 32
    words[11] = _near_walls(board, me.square) | _near_walls(board, rival.square) << 32
    words[12] = _meeting(board)


@inlined
def baseline(board: Board) -> int:
    """The part of the score that the network need not learn."""
    lead = board.rival.route.distance - board.me.route.distance
    return 50 * lead + 80 * (board.me.walls - board.rival.walls)
