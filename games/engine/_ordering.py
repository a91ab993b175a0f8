"""The order of moves: the policy's logits, corrected by what has refuted other moves lately."""

from typing import Any

from games.engine._board import NO_MOVE, PAWN, Board
from games.engine._features import step_outputs, wall_outputs, wall_traits
from games.engine._jit import compiled, inlined, lowest_bit, unsigned
from games.engine._movegen import free_slots, pawn_moves
from games.engine._network import activate, compute_logits
from games.engine._simd import load, maximum
from games.engine._state import ORDER_SLOTS, State
from games.engine._weights import SCALE_BITS

_TAKEN = -(1 << 31)
_MAX_MERIT = 1 << 14


@inlined
def _previous_move(s: State, height: int) -> int:
    ply = s.game_length + height
    return s.line[unsigned(ply - 1)] if ply else NO_MOVE


@inlined
def _priority(s: State, side: int, replies: Any, move: int, outputs: tuple[int, int]) -> int:
    logit = s.logits[unsigned(outputs[0])] + s.logits[unsigned(outputs[1])] >> 2 * SCALE_BITS - 6
    merit = s.history[unsigned(side), unsigned(move)] * s.history_weight
    merit += replies[unsigned(move)] * s.reply_weight
    priority: int = logit + (merit >> 12)
    return priority


@compiled
def rank_moves(s: State, board: Board, height: int) -> None:
    """Give a priority to every move, including walls that may turn out to seal a pawn in."""
    activate(s, board, height)
    compute_logits(s, board.me.walls > 0)
    order, side = s.order[unsigned(height)], board.side
    replies = s.replies[unsigned(side), unsigned(_previous_move(s, height))]
    for place in range(ORDER_SLOTS):
        order[place] = _TAKEN
    place, steps = PAWN, pawn_moves(board.maze, board.me.square, board.rival.square)
    while steps:
        move = steps & 0xFF
        order[place] = _priority(s, side, replies, move, step_outputs(board, move)) << 8 | move
        place, steps = place + 1, steps >> 8
    if board.me.walls:
        free, traits = free_slots(board), wall_traits(board)
        for vertical in range(2):
            slots, kinds = free[vertical], traits[vertical]
            while slots:
                move = 64 * vertical + lowest_bit(slots)
                slots &= slots - 1
                priority = _priority(s, side, replies, move, wall_outputs(side, move, kinds))
                order[unsigned(move)] = priority << 8 | move
    if height == 0:
        for place in range(ORDER_SLOTS):
            if order[place] != _TAKEN:
                order[place] += s.logit_noise[order[place] & 0xFF] << 8


@inlined
def take_best(s: State, height: int) -> tuple[int, int]:
    """Remove the best of the ranked moves and return it with its priority, or return NO_MOVE."""
    order = s.order[unsigned(height)]
    best = maximum(load(order, ORDER_SLOTS))
    if best == _TAKEN:
        return NO_MOVE, 0
    place = min(best & 0xFF, PAWN)
    while order[unsigned(place)] != best:
        place += 1
    order[unsigned(place)] = _TAKEN
    return best & 0xFF, best >> 8


@inlined
def _nudge(merits: Any, move: int, amount: int) -> None:
    merit = merits[unsigned(move)]
    merits[unsigned(move)] = merit + amount - merit * abs(amount) // _MAX_MERIT


@compiled
def reward(s: State, side: int, height: int, depth: int, tried: int) -> None:
    """Credit the last move tried with a cutoff, at the expense of those before it."""
    amount = min(16 * depth, 2000)
    replies = s.replies[side, _previous_move(s, height)]
    for index in range(tried):
        move, change = s.tried[height, index] + 0, amount if index == tried - 1 else -amount
        _nudge(s.history[side], move, change)
        _nudge(replies, move, 2 * change)
