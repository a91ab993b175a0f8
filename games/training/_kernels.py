"""The parts of training that NumPy is too slow for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from games.engine import _jit, cache
from games.engine._board import PAWN, Board, play, set_up, unpacked
from games.engine._endgame import verdict
from games.engine._features import (
    INPUT_ROWS,
    WORDS,
    baseline,
    describe,
    step_outputs,
    wall_outputs,
    wall_traits,
)
from games.engine._jit import compiled, lowest_bit, unsigned
from games.engine._movegen import free_slots, pawn_moves
from games.engine._score import LOGIT, UNKNOWN

_kernel: Callable[[Callable[..., Any]], Callable[..., Any]] = partial(
    _jit.entry_point, folder=f"training-{cache._fingerprint(Path(__file__).parent)}"
)

MAX_ACTIVE = 280
MAX_MOVES = 133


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
    describe(board, sample.words)
    count = 0
    for word in range(WORDS):
        bits = sample.words[word]
        while bits:
            sample.inputs[count] = INPUT_ROWS[board.side, 64 * word + lowest_bit(bits)]
            count, bits = count + 1, bits & bits - 1
    sample.input_count = count


@compiled
def _list_outputs(board: Board, best: int, sample: Any) -> None:
    count, steps = 0, pawn_moves(board.maze, board.me.square, board.rival.square)
    while steps:
        sample.outputs[count, 0], sample.outputs[count, 1] = step_outputs(board, steps & 0xFF)
        if steps & 0xFF == best:
            sample.best = count
        count, steps = count + 1, steps >> 8
    free, traits = free_slots(board), wall_traits(board)
    for wall in range(PAWN):
        if free[wall >> 6] >> (wall & 63) & 1:
            outputs = wall_outputs(board.side, wall, traits[wall >> 6])
            sample.outputs[count, 0], sample.outputs[count, 1] = outputs
            if wall == best:
                sample.best = count
            count += 1
    sample.move_count = count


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
        _list_inputs(board, sample)
        _list_outputs(board, row.best + 0, sample)
        sample.baseline = baseline(board) / LOGIT


@_kernel
def sum_inputs(samples: Any, layer: Any, sums: Any) -> None:
    for index in range(len(samples)):
        sample, total = samples[index], sums[index]
        for place in range(sample.input_count):
            row = layer[unsigned(sample.inputs[place])]
            for unit in range(len(total)):
                total[unit] += row[unit]


@_kernel
def spread_inputs(samples: Any, slopes: Any, gradient: Any) -> None:
    """The reverse of `sum_inputs`."""
    for index in range(len(samples)):
        sample, slope = samples[index], slopes[index]
        for place in range(sample.input_count):
            row = gradient[unsigned(sample.inputs[place])]
            for unit in range(len(slope)):
                row[unit] += slope[unit]


@_kernel
def policy_loss(samples: Any, powers: Any, weights: Any, slopes: Any) -> float:
    """Cross-entropy of the searched moves, given e to the power of each output, and its slopes."""
    loss = 0.0
    for index in range(len(samples)):
        outputs, power, slope = samples[index].outputs, powers[index], slopes[index]
        total, count, best = 1e-30, samples[index].move_count, samples[index].best
        for move in range(count):
            total += power[outputs[move, 0]] * power[outputs[move, 1]]
        scale = weights[index] / total
        for move in range(count):
            share = power[outputs[move, 0]] * power[outputs[move, 1]] * scale
            if move == best:
                loss -= weights[index] * np.log(share / weights[index] + 1e-9)
                share -= weights[index]
            slope[outputs[move, 0]] += share
            slope[outputs[move, 1]] += share
    return loss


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
