"""What the network is told about a position and about each move.

A position is a set of 640 bits. The bits name real squares and slots; `INPUT_ROWS` turns the board
over for Orange, so that the network always plays up the board.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine._board import PAWN, Board
from games.engine._jit import compiled, inlined, unsigned, variable
from games.engine._maze import LOW_SQUARES, cutting_slots, meet, only
from games.engine._movegen import contacts

WORDS = 10
INPUTS = 64 * WORDS

# A move's logit is the sum of two outputs: one for the move itself and one for its kind.
STEP_OUTPUTS = 128
WALL_KINDS = STEP_OUTPUTS + 12
STEP_KINDS = WALL_KINDS + 12
OUTPUTS = 160


def _input_rows() -> NDArray[np.int16]:
    rows = np.tile(np.arange(INPUTS, dtype=np.int16), (2, 1))
    rows[1, :128] ^= 56
    for low, high in ((128, 256), (192, 274), (320, 448), (384, 466)):
        bits = np.r_[low : low + LOW_SQUARES, high : high + 18]
        rows[1, bits] = bits.reshape(9, 9)[::-1].ravel()
    return rows


def _step_outputs() -> NDArray[np.int16]:
    outputs = np.zeros((2, 37), np.int16)
    steps = [(up, right) for up in range(-2, 3) for right in range(-2, 3)]
    for index, (up, right) in enumerate(s for s in steps if 0 < abs(s[0]) + abs(s[1]) <= 2):
        outputs[0, 18 + 9 * up + right] = outputs[1, 18 - 9 * up + right] = STEP_OUTPUTS + index
    return outputs


INPUT_ROWS = _input_rows()
_STEPS = _step_outputs()


@inlined
def describe(board: Board, words: Any) -> None:
    me, rival = board.me, board.rival
    mine, theirs = me.route.corridor, rival.route.corridor
    here, there = only(me.square), only(rival.square)
    # Counts are runs of ones: near counts share their weights, and a step changes one input.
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
    words[8] = (1 << min(me.route.distance, 32)) - 1
    words[8] |= (1 << min(rival.route.distance, 32)) - 1 << 32
    words[9] = 1 << 16 * armed + 8 + lead


@inlined
def baseline(board: Board) -> int:
    """The part of the score that the network need not learn."""
    lead = board.rival.route.distance - board.me.route.distance
    return 50 * lead + 80 * (board.me.walls - board.rival.walls)


@compiled
def wall_traits(board: Board) -> tuple[tuple[int, int, int, int], tuple[int, int, int, int]]:
    """For each orientation, the slots that cut each route and that touch once and twice."""
    mine = cutting_slots(board.maze, board.me.route)
    theirs = cutting_slots(board.maze, board.rival.route)
    flat, upright = contacts(board, variable(0)), contacts(board, variable(1))
    return (theirs[0], mine[0], flat[0], flat[1]), (theirs[1], mine[1], upright[0], upright[1])


@inlined
def wall_outputs(side: int, wall: int, traits: tuple[int, int, int, int]) -> tuple[int, int]:
    slot = wall & 63
    touches = (traits[2] >> slot & 1) + (traits[3] >> slot & 1)
    kind = (traits[0] >> slot & 1) + 2 * (traits[1] >> slot & 1) + 4 * touches
    return wall ^ 56 * side, WALL_KINDS + kind


@inlined
def step_outputs(board: Board, move: int) -> tuple[int, int]:
    square = move - PAWN
    onward = meet(board.me.route.corridor, only(square))
    apart = abs(square // 9 - board.rival.square // 9) + abs(square % 9 - board.rival.square % 9)
    kind = onward + 2 * (min(apart, 3) - 1)
    return _STEPS[unsigned(board.side), unsigned(18 + square - board.me.square)], STEP_KINDS + kind
