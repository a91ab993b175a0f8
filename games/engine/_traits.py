"""What the network is told about each move.

A move's logit is the sum of the policy's output for the move itself and for each of its traits.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine._board import PAWN, Board
from games.engine._delays import MAX_DELAY, delays_to, gains_on
from games.engine._jit import compiled, inlined, unsigned
from games.engine._maze import cutting_slots, meet, only
from games.engine._movegen import clashes, contacts, free_slots
from games.engine._simd import above, equal, maximum

STEP_OUTPUTS = 128
# Every wall is of one kind, by the routes that it cuts and the walls that it touches.
WALL_KINDS = STEP_OUTPUTS + 12
STEP_KINDS = WALL_KINDS + 12
OUTPUTS = 176
TRAITS = 28
TRAIT_OUTPUTS = np.r_[WALL_KINDS:STEP_KINDS, 160:OUTPUTS]


def _step_outputs() -> NDArray[np.int16]:
    outputs = np.zeros((2, 37), np.int16)
    steps = [(up, right) for up in range(-2, 3) for right in range(-2, 3)]
    for index, (up, right) in enumerate(s for s in steps if 0 < abs(s[0]) + abs(s[1]) <= 2):
        outputs[0, 18 + 9 * up + right] = outputs[1, 18 - 9 * up + right] = STEP_OUTPUTS + index
    return outputs


def _slots_within(reach: int) -> NDArray[np.int64]:
    """For each square, the slots that are this near to it."""
    squares, slots = np.divmod(np.arange(81)[:, None], 9), np.divmod(np.arange(64), 8)
    near = (abs(np.array(squares) - np.array(slots)[:, None] - 0.5) < reach).all(axis=0)
    return np.packbits(near, axis=1, bitorder="little").view(np.int64).ravel()


_STEPS = _step_outputs()
_BESIDE, _NEAR = _slots_within(1), _slots_within(2)


@inlined
def _best_walls(delays: Any, victim: int) -> tuple[int, int]:
    """The walls that gain most on a pawn, if that is two steps or more."""
    flat, upright = gains_on(delays, victim, 0), gains_on(delays, victim, 1)
    most = max(maximum(flat), maximum(upright), 2)
    return equal(flat, most), equal(upright, most)


@compiled
def find_traits(board: Board, delays: Any, traits: Any) -> tuple[int, int]:
    """Fill `traits[vertical]` with the slots that have each trait, and return the legal slots."""
    me, rival = unsigned(board.me.square), unsigned(board.rival.square)
    cut_mine = cutting_slots(board.maze, board.me.route)
    cut_theirs = cutting_slots(board.maze, board.rival.route)
    strongest, armed = _best_walls(delays, 1), -(board.rival.walls > 0)
    feared = above(gains_on(delays, 0, 0), 1), above(gains_on(delays, 0, 1), 1)
    parries, parries_worst = clashes(feared), clashes(_best_walls(delays, 0))
    spoils, (flat, upright) = clashes(strongest), free_slots(board)
    for vertical in range(2):
        has, (once, twice) = traits[unsigned(vertical)], contacts(board, vertical)
        mine, theirs = cut_mine[vertical], cut_theirs[vertical]
        for touches, slots in enumerate((~once, once & ~twice, twice)):
            has[4 * touches], has[4 * touches + 1] = slots & ~mine & ~theirs, slots & ~mine & theirs
            has[4 * touches + 2], has[4 * touches + 3] = (
                slots & mine & ~theirs,
                slots & mine & theirs,
            )
        own, other = delays_to(delays, 0, vertical), delays_to(delays, 1, vertical)
        has[12], has[13], has[14] = above(other, 0), above(other, 1), above(other, 2)
        has[15], has[16] = above(other, 3), above(other, 5)
        has[17], has[18], has[19] = above(own, 0), above(own, 1), above(own, 3)
        has[20], has[21] = parries[vertical] & armed, parries_worst[vertical] & armed
        has[22], has[23] = strongest[vertical], spoils[vertical]
        has[24], has[25], has[26], has[27] = _BESIDE[rival], _NEAR[rival], _BESIDE[me], _NEAR[me]
        sealing = above(own, MAX_DELAY) | above(other, MAX_DELAY)
        flat, upright = (flat, upright & ~sealing) if vertical else (flat & ~sealing, upright)
    return flat, upright


@inlined
def step_outputs(board: Board, move: int) -> tuple[int, int]:
    square = move - PAWN
    onward = meet(board.me.route.corridor, only(square))
    apart = abs(square // 9 - board.rival.square // 9) + abs(square % 9 - board.rival.square % 9)
    kind = onward + 2 * (min(apart, 3) - 1)
    return _STEPS[unsigned(board.side), unsigned(18 + square - board.me.square)], STEP_KINDS + kind
