"""The order of moves: the policy's logits, corrected by what has refuted other moves lately."""

from typing import Any

import numpy as np

from games.engine._board import NO_MOVE, PAWN, Board
from games.engine._jit import compiled, inlined, unsigned
from games.engine._movegen import pawn_moves
from games.engine._network import activate, compute_logits, frame
from games.engine._simd import load, maximum, resize, reverse_ranks, store, where
from games.engine._state import ORDER_SLOTS, State
from games.engine._traits import TRAIT_OUTPUTS, TRAITS, find_traits, step_outputs
from games.engine._weights import SCALE_BITS

_TAKEN = -(1 << 31)
_MAX_MERIT = 1 << 14
# A priority is in 64ths of a logit.
_TO_PRIORITY = 2 * SCALE_BITS - 6
_MOVES = np.arange(PAWN, dtype=np.int32)


@inlined
def _previous_move(s: State, height: int) -> int:
    ply = s.game_length + height
    return s.line[unsigned(ply - 1)] if ply else NO_MOVE


@inlined
def _merit(s: State, history: Any, reply: Any) -> Any:
    return history * s.history_weight + reply * s.reply_weight >> 12


@inlined
def _wall_priorities(s: State, side: int, replies: Any, vertical: int) -> Any:
    first, has = unsigned(64 * vertical), s.traits[unsigned(vertical)]
    logits = load(s.logits[first:], 64)
    logits = reverse_ranks(logits) if side else logits
    for trait in range(TRAITS):
        logits = where(has[trait], logits + s.logits[unsigned(TRAIT_OUTPUTS[trait])], logits)
    history, reply = load(s.history[unsigned(side)][first:], 64), load(replies[first:], 64)
    return (logits >> _TO_PRIORITY) + _merit(s, resize(history, 32), resize(reply, 32))


@compiled
def rank_moves(s: State, board: Board, height: int) -> None:
    """Give a priority to every legal move."""
    activate(s, board, height)
    compute_logits(s, board.me.walls > 0)
    order, side = s.order[unsigned(height)], board.side
    replies = s.replies[unsigned(side), unsigned(_previous_move(s, height))]
    for place in range(ORDER_SLOTS):
        order[place] = _TAKEN
    place, steps = PAWN, pawn_moves(board.maze, board.me.square, board.rival.square)
    while steps:
        move = steps & 0xFF
        itself, kind = step_outputs(board, move)
        priority = s.logits[unsigned(itself)] + s.logits[unsigned(kind)] >> _TO_PRIORITY
        priority += _merit(s, s.history[unsigned(side), unsigned(move)], replies[unsigned(move)])
        order[place] = priority << 8 | move
        place, steps = place + 1, steps >> 8
    if board.me.walls:
        legal = find_traits(board, s.delays[unsigned(frame(board, height))], s.traits)
        for vertical in range(2):
            first = unsigned(64 * vertical)
            ranked = _wall_priorities(s, side, replies, vertical) << 8 | load(_MOVES[first:], 64)
            store(order[first:], where(legal[vertical], ranked, _TAKEN))
    if height == 0:
        for place in range(ORDER_SLOTS):
            if order[place] != _TAKEN:
                move = order[place] & 0xFF
                shaken = order[place] + (s.logit_noise[move] << 8)
                order[place] = _TAKEN if s.excluded[move] else shaken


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
