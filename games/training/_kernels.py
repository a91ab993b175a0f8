"""The parts of training that NumPy is too slow for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from games.engine import _jit, cache
from games.engine._board import PAWN, Board, play, set_up, unpacked
from games.engine._delays import find_delays
from games.engine._endgame import verdict
from games.engine._features import INPUT_ROWS, WORDS, baseline, describe
from games.engine._jit import compiled, inlined, lowest_bit, unsigned
from games.engine._movegen import pawn_moves
from games.engine._score import LOGIT, UNKNOWN
from games.engine._simd import above, load, store
from games.engine._traits import OUTPUTS, TRAIT_OUTPUTS, TRAITS, find_traits, step_outputs
from games.engine._weights import HIDDEN, VALUE_UNITS
from games.training._rows import add, dot, read

_kernel: Callable[[Callable[..., Any]], Callable[..., Any]] = partial(
    _jit.entry_point, folder=f"training-{cache._fingerprint(Path(__file__).parent)}"
)

MAX_ACTIVE = 512
# A place for each wall, and five for pawn moves.
PLACES = PAWN + 5
MAX_TERMS = 2048
# The logit of a place that has no legal move.
_BARRED = -60


@_kernel
def unpack(starts: Any, plies: Any, moves: Any, positions: Any) -> None:
    """Replay games into rows of `positions`. `open` marks those that a search would evaluate."""
    board, game = unpacked(starts[0]), 0
    for index in range(len(plies)):
        if plies[index] == 0:
            board, game = unpacked(starts[game]), game + 1
        row, me, rival = positions[index], board.me, board.rival
        row["squares"][0], row["squares"][1] = me.square, rival.square
        row["walls"][0], row["walls"][1] = me.walls, rival.walls
        row["placed"][0], row["placed"][1] = board.horizontal, board.vertical
        row["side"], row["open"] = board.side, verdict(board) == UNKNOWN
        board = play(board, moves[index] + 0)


@compiled
def _list_inputs(board: Board, sample: Any) -> None:
    describe(board, sample.delays, sample.words)
    count = 0
    for word in range(WORDS):
        bits = sample.words[word]
        while bits:
            sample.inputs[count] = INPUT_ROWS[board.side, 64 * word + lowest_bit(bits)]
            count, bits = count + 1, bits & bits - 1
    sample.input_count = count


@inlined
def _add_term(sample: Any, count: int, place: int, output: int) -> int:
    sample.terms[unsigned(count), 0], sample.terms[unsigned(count), 1] = place, output
    return count + 1


@compiled
def _list_terms(board: Board, best: int, sample: Any) -> None:
    """Which outputs add up to the logit of the move in each place."""
    count, place, steps = 0, PAWN, pawn_moves(board.maze, board.me.square, board.rival.square)
    sample.best = best
    for each in range(PLACES):
        sample.barred[each] = _BARRED
    while steps:
        itself, kind = step_outputs(board, steps & 0xFF)
        count = _add_term(sample, _add_term(sample, count, place, itself), place, kind)
        sample.barred[place] = 0
        if steps & 0xFF == best:
            sample.best = place
        place, steps = place + 1, steps >> 8
    legal = find_traits(board, sample.delays, sample.traits)
    for vertical in range(2):
        slots = legal[vertical]
        while slots:
            wall = 64 * vertical + lowest_bit(slots)
            count, slots = _add_term(sample, count, wall, wall ^ 56 * board.side), slots & slots - 1
            sample.barred[unsigned(wall)] = 0
        for trait in range(TRAITS):
            slots = legal[vertical] & sample.traits[vertical, trait]
            while slots:
                wall = 64 * vertical + lowest_bit(slots)
                count, slots = (
                    _add_term(sample, count, wall, TRAIT_OUTPUTS[trait]),
                    slots & slots - 1,
                )
    sample.term_count = count


@_kernel
def describe_batch(positions: Any, samples: Any) -> None:
    for index in range(len(positions)):
        row, sample = positions[index], samples[index]
        squares, walls = row.squares, row.walls
        board = set_up(
            (squares[0] + 0, squares[1] + 0),
            (walls[0] + 0, walls[1] + 0),
            (row.placed[0], row.placed[1]),
            row.side + 0,
        )
        find_delays(board, sample.delays, sample.trials, sample.results)
        _list_inputs(board, sample)
        _list_terms(board, row.best + 0, sample)
        sample.baseline = baseline(board) / LOGIT


@_kernel
def sum_inputs(samples: Any, layer: Any, bias: Any, sums: Any) -> None:
    for index in range(len(samples)):
        sample, total = samples[index], read(bias, HIDDEN)
        for place in range(sample.input_count):
            total = add(total, read(layer[unsigned(sample.inputs[place])], HIDDEN), 1.0)
        store(sums[index], total)


@_kernel
def spread_inputs(samples: Any, slopes: Any, gradient: Any) -> None:
    """The reverse of `sum_inputs`."""
    for index in range(len(samples)):
        sample, slope = samples[index], read(slopes[index], HIDDEN)
        for place in range(sample.input_count):
            row = gradient[unsigned(sample.inputs[place])]
            store(row, add(read(row, HIDDEN), slope, 1.0))


@inlined
def _units_on(hidden: Any, first: int) -> int:
    """Most units are off, and are skipped. These are the others, of 64."""
    # A float is above zero if its bits are, when they are read as an integer.
    live: int = above(load(hidden[first:], 64), 0)
    return live


@_kernel
def apply_heads(hidden: Any, value: Any, policy: Any, units: Any, outputs: Any) -> None:
    """Add `hidden @ value` to `units`, and `hidden @ policy` to `outputs`."""
    for index in range(len(hidden)):
        sums, logits = units[index], outputs[index]
        for first in range(0, HIDDEN, 64):
            live = _units_on(hidden[index], first)
            while live:
                unit, live = unsigned(first + lowest_bit(live)), live & live - 1
                height = hidden[index, unit]
                store(sums, add(read(sums, VALUE_UNITS), read(value[unit], VALUE_UNITS), height))
                store(logits, add(read(logits, OUTPUTS), read(policy[unit], OUTPUTS), height))


@_kernel
def spread_heads(
    hidden: Any, layers: Any, slopes: Any, gradients: Any, price: float, sum_slopes: Any
) -> None:
    """The reverse of `apply_heads` and of the clipping before it. Each pair is value and policy."""
    for index in range(len(hidden)):
        unit_slopes = read(slopes[0][index], VALUE_UNITS)
        for first in range(0, HIDDEN, 64):
            live = _units_on(hidden[index], first)
            while live:
                unit, live = unsigned(first + lowest_bit(live)), live & live - 1
                # Out of the loop, LLVM would keep a row of this odd length as single numbers.
                output_slopes = read(slopes[1][index], OUTPUTS)
                height, value, policy = hidden[index, unit], gradients[0][unit], gradients[1][unit]
                store(value, add(read(value, VALUE_UNITS), unit_slopes, height))
                store(policy, add(read(policy, OUTPUTS), output_slopes, height))
                slope = price + dot(read(layers[0][unit], VALUE_UNITS), unit_slopes)
                slope += dot(read(layers[1][unit], OUTPUTS), output_slopes)
                sum_slopes[index, unit] = slope * (height < 1)


@_kernel
def sum_terms(samples: Any, outputs: Any, logits: Any) -> None:
    for index in range(len(samples)):
        terms, output, logit = samples[index].terms, outputs[index], logits[index]
        for term in range(samples[index].term_count):
            logit[terms[term, 0]] += output[terms[term, 1]]


@_kernel
def spread_terms(samples: Any, slopes: Any, output_slopes: Any) -> None:
    """The reverse of `sum_terms`."""
    for index in range(len(samples)):
        terms, slope, output = samples[index].terms, slopes[index], output_slopes[index]
        for term in range(samples[index].term_count):
            output[terms[term, 1]] += slope[terms[term, 0]]


@_kernel
def adam_step(
    values: Any, gradient: Any, mean: Any, square: Any, rate: float, decay: float
) -> None:
    single = np.float32
    step, keep = single(rate), single(1 - rate * decay)
    for index in range(len(values)):
        # The small constants keep idle weights away from denormal numbers, which are slow.
        slope = gradient[index] + single(1e-15)
        mean[index] += single(0.1) * (slope - mean[index])
        square[index] += single(0.005) * (slope * slope - square[index])
        change = step * mean[index] / (np.sqrt(square[index]) + single(1e-8))
        values[index] = min(max(values[index] * keep - change, single(-3.9)), single(3.9))
