"""The network: one hidden layer, updated incrementally, under a value head and a policy head."""

from typing import Any

from games.engine._board import Board
from games.engine._delays import find_delays
from games.engine._features import INPUT_ROWS, WORDS, baseline, describe
from games.engine._jit import bit_count, compiled, inlined, lowest_bit, unsigned
from games.engine._score import LOGIT, MAX_ESTIMATE
from games.engine._simd import above, clip, load, multiply_pairs, store
from games.engine._state import State
from games.engine._weights import HIDDEN, ONE, SCALE_BITS, VALUE_UNITS

_PAIRS = HIDDEN // 2
_VALUE_LANES = 2 * VALUE_UNITS
_DECIDED = 4 * LOGIT


@inlined
def frame(board: Board, height: int) -> int:
    """Where the sums and the delays of a position at this height are kept."""
    return 2 * height + 4 + board.side


@inlined
def _nearest_sums(s: State, own: int) -> int:
    """The last position seen at this height, or its ancestor two plies up: whichever is closer."""
    lead = 0
    for word in range(WORDS):
        lead += bit_count(s.words[word] ^ s.summed[unsigned(own), word])
        lead -= bit_count(s.words[word] ^ s.summed[unsigned(own - 4), word])
    return own if lead <= 0 else own - 4


@inlined
def _updated_sums(s: State, side: int, own: int) -> Any:
    """Add and remove only the inputs that differ, in one loop with no branch to mispredict."""
    source, rows, pending = unsigned(_nearest_sums(s, own)), INPUT_ROWS[unsigned(side)], 0
    for word in range(WORDS):
        s.changed[word] = s.words[word] ^ s.summed[source, word]
        s.summed[unsigned(own), word] = s.words[word]
        pending |= (s.changed[word] != 0) << word
    sums = load(s.sums[source], HIDDEN)
    while pending:
        word = lowest_bit(pending)
        changed = s.changed[unsigned(word)]
        bit, rest = lowest_bit(changed), changed & changed - 1
        s.changed[unsigned(word)] = rest
        pending &= pending - (rest == 0)
        sign = 2 * (s.words[unsigned(word)] >> bit & 1) - 1
        sums = sums + load(s.input[unsigned(rows[unsigned(64 * word + bit)])], HIDDEN) * sign
    return sums


@compiled
def activate(s: State, board: Board, height: int) -> None:
    """Bring the hidden layer up to date."""
    own = frame(board, height)
    is_summed = s.summed_key[unsigned(own)] == board.key
    if is_summed and s.activated == board.key:
        return
    s.activated = board.key
    if is_summed:
        sums = load(s.sums[unsigned(own)], HIDDEN)
    else:
        s.summed_key[unsigned(own)], delays = board.key, s.delays[unsigned(own)]
        find_delays(board, delays, s.trials, s.results)
        describe(board, delays, s.words)
        sums = _updated_sums(s, board.side, own)
        store(s.sums[unsigned(own)], sums)
    store(s.active, clip(sums, ONE))


@compiled
def raw_score(s: State) -> int:
    """The value head's output for the activated position."""
    sums = load(s.value_bias, VALUE_UNITS)
    for first in range(0, _PAIRS, 64):
        # Most units are off, and are skipped.
        live = above(load(s.active[first:], 64), 0)
        while live:
            pair = unsigned(first + lowest_bit(live))
            live &= live - 1
            sums = sums + multiply_pairs(load(s.value[pair], _VALUE_LANES), s.active[pair])
    store(s.units, sums)
    total: int = s.score_bias[0] + 0
    for unit in range(VALUE_UNITS):
        total += max(s.units[unit] >> SCALE_BITS, 0) * s.score[unit]
    return total * LOGIT >> 2 * SCALE_BITS


@compiled
def evaluate(s: State, board: Board, height: int) -> int:
    activate(s, board, height)
    score = raw_score(s) + baseline(board)
    # Training says little about which of two won positions is better, so the leader's distance
    # takes over there. Without this, a won game could drift.
    excess = abs(score) - _DECIDED
    if excess > 0:
        leader = board.me if score > 0 else board.rival
        haste = min(excess, 400) * max(40 - leader.route.distance, 0) // 8
        score = min(_DECIDED + excess // 2 + haste, MAX_ESTIMATE) * (1 if score > 0 else -1)
    return score


@compiled
def compute_logits(s: State, with_walls: bool) -> None:
    """Fill `s.logits` for the activated position. The walls' outputs are the first 128."""
    flat, upright = load(s.policy_bias, 64), load(s.policy_bias[64:], 64)
    kinds, traits = load(s.policy_bias[128:], 32), load(s.policy_bias[160:], 16)
    for first in range(0, _PAIRS, 64):
        live = above(load(s.active[first:], 64), 0)
        while live:
            pair = unsigned(first + lowest_bit(live))
            live &= live - 1
            row, inputs = s.policy[pair], s.active[pair]
            kinds = kinds + multiply_pairs(load(row[256:], 64), inputs)
            if with_walls:
                flat = flat + multiply_pairs(load(row, 128), inputs)
                upright = upright + multiply_pairs(load(row[128:], 128), inputs)
                traits = traits + multiply_pairs(load(row[320:], 32), inputs)
    store(s.logits, flat)
    store(s.logits[64:], upright)
    store(s.logits[128:], kinds)
    store(s.logits[160:], traits)
