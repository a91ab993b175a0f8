"""The network: one hidden layer, updated incrementally, under a value head and a policy head."""

from games.engine._board import Board
from games.engine._features import INPUT_ROWS, STEP_OUTPUTS, WORDS, baseline, describe
from games.engine._jit import bit_count, compiled, inlined, lowest_bit, unsigned
from games.engine._score import LOGIT, MAX_ESTIMATE
from games.engine._simd import add, clip, load, multiply_pairs, nonzero_lanes, store, subtract
from games.engine._state import State
from games.engine._weights import HIDDEN, ONE, SCALE_BITS, VALUE_UNITS

_PAIRS = HIDDEN // 2
_VALUE_LANES = 2 * VALUE_UNITS
_DECIDED = 4 * LOGIT


@inlined
def _nearest_sums(s: State, own: int) -> int:
    """The last position seen at this height, or its ancestor two plies up: whichever is closer."""
    lead = 0
    for word in range(WORDS):
        lead += bit_count(s.words[word] ^ s.summed[unsigned(own), word])
        lead -= bit_count(s.words[word] ^ s.summed[unsigned(own - 4), word])
    return own if lead <= 0 else own - 4


@compiled
def activate(s: State, board: Board, height: int) -> None:
    """Bring the hidden layer up to date, by adding and removing only the inputs that differ."""
    if s.activated == board.key:
        return
    s.activated = board.key
    describe(board, s.words)
    own, rows = 2 * height + 4 + board.side, INPUT_ROWS[unsigned(board.side)]
    source = unsigned(_nearest_sums(s, own))
    sums = load(s.sums[source], HIDDEN)
    for word in range(WORDS):
        now, before = s.words[word], s.summed[source, word]
        s.summed[unsigned(own), word] = now
        changed = now ^ before
        while changed:
            bit = lowest_bit(changed)
            changed &= changed - 1
            row = s.input[unsigned(rows[unsigned(64 * word + bit)])]
            if now >> bit & 1:
                sums = add(sums, load(row, HIDDEN))
            else:
                sums = subtract(sums, load(row, HIDDEN))
    store(s.sums[unsigned(own)], sums)
    store(s.active, clip(sums, ONE))


@compiled
def raw_score(s: State) -> int:
    """The value head's output for the activated position."""
    sums = load(s.value_bias, VALUE_UNITS)
    for first in range(0, _PAIRS, 64):
        # Most units are off, and are skipped.
        live = nonzero_lanes(load(s.active[first:], 64))
        while live:
            pair = unsigned(first + lowest_bit(live))
            live &= live - 1
            sums = add(sums, multiply_pairs(load(s.value[pair], _VALUE_LANES), s.active[pair]))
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
    """Fill `s.logits` for the activated position, 32 outputs at a time or, for walls, 64."""
    others = load(s.policy_bias[STEP_OUTPUTS:], 32)
    flat, upright = load(s.policy_bias, 64), load(s.policy_bias[64:], 64)
    for first in range(0, _PAIRS, 64):
        live = again = nonzero_lanes(load(s.active[first:], 64))
        while live:
            pair = unsigned(first + lowest_bit(live))
            live &= live - 1
            row = s.policy[pair]
            others = add(others, multiply_pairs(load(row[2 * STEP_OUTPUTS :], 64), s.active[pair]))
            if with_walls:
                flat = add(flat, multiply_pairs(load(row, 128), s.active[pair]))
        while again and with_walls:
            pair = unsigned(first + lowest_bit(again))
            again &= again - 1
            upright = add(upright, multiply_pairs(load(s.policy[pair][128:], 128), s.active[pair]))
    store(s.logits, flat)
    store(s.logits[64:], upright)
    store(s.logits[STEP_OUTPUTS:], others)
