"""How many steps each possible wall would add to each pawn's route.

The floods for 32 walls run side by side, one in each lane of a vector. A set of squares is nine
such vectors, one for each rank.
"""

from typing import Any

from games.engine._board import PAWN, Board
from games.engine._jit import bit_count, compiled, inlined, lowest_bit, unsigned
from games.engine._maze import Squares, cutting_slots
from games.engine._movegen import empty_slots
from games.engine._simd import above, equal, load, maximum, resize, store, where

# The delay of a wall that leaves no route. No other delay is above MAX_DELAY.
SEALS = 100
MAX_DELAY = 31
_LANES = 32
# A trial is a wall to be tried against the mover or, with this added, against the rival.
_RIVAL = PAWN
DELAYS = 2 * PAWN
TRIALS = DELAYS + _LANES


@inlined
def _ranks(squares: Squares, at: Any, also_at: Any, files: Any) -> Any:
    """The same squares in every lane, but with its `files` flipped on one rank or two."""
    low, high = squares
    return (
        where(equal(at, 0) | equal(also_at, 0), files, 0) ^ low & 0x1FF,
        where(equal(at, 1) | equal(also_at, 1), files, 0) ^ low >> 9 & 0x1FF,
        where(equal(at, 2) | equal(also_at, 2), files, 0) ^ low >> 18 & 0x1FF,
        where(equal(at, 3) | equal(also_at, 3), files, 0) ^ low >> 27 & 0x1FF,
        where(equal(at, 4) | equal(also_at, 4), files, 0) ^ low >> 36 & 0x1FF,
        where(equal(at, 5) | equal(also_at, 5), files, 0) ^ low >> 45 & 0x1FF,
        where(equal(at, 6) | equal(also_at, 6), files, 0) ^ low >> 54 & 0x1FF,
        where(equal(at, 7) | equal(also_at, 7), files, 0) ^ high & 0x1FF,
        where(equal(at, 8) | equal(also_at, 8), files, 0) ^ high >> 9 & 0x1FF,
    )


@inlined
def _sideways(row: Any, right: Any) -> Any:
    return row | (row & right) << 1 | row >> 1 & right


@inlined
def _widen(flood: Any, up: Any, right: Any) -> Any:
    return (
        _sideways(flood[0], right[0]) | flood[1] & up[0],
        _sideways(flood[1], right[1]) | flood[2] & up[1] | flood[0] & up[0],
        _sideways(flood[2], right[2]) | flood[3] & up[2] | flood[1] & up[1],
        _sideways(flood[3], right[3]) | flood[4] & up[3] | flood[2] & up[2],
        _sideways(flood[4], right[4]) | flood[5] & up[4] | flood[3] & up[3],
        _sideways(flood[5], right[5]) | flood[6] & up[5] | flood[4] & up[4],
        _sideways(flood[6], right[6]) | flood[7] & up[6] | flood[5] & up[5],
        _sideways(flood[7], right[7]) | flood[8] & up[7] | flood[6] & up[6],
        _sideways(flood[8], right[8]) | flood[7] & up[7],
    )


@inlined
def _total(f: Any) -> Any:
    """A number that rises for as long as the flood grows."""
    return f[0] + f[1] + f[2] + f[3] + (f[4] + f[5] + f[6] + f[7]) + f[8]


@inlined
def _try_walls(board: Board, trials: Any, wanted: int) -> Any:
    """The delay in each of the wanted lanes."""
    me, rival, none = board.me, board.rival, trials & 0
    against_rival, vertical = above(trials, _RIVAL - 1), above(trials & 64, 0)
    rank, file = trials >> 3 & 7, 1 << (trials & 7)
    up = _ranks(board.maze.up, rank, rank, where(vertical, 0, file | file << 1))
    right = _ranks(board.maze.right, rank, rank + 1, where(vertical, file, 0))
    rank = where(against_rival, rival.square // 9, none + me.square // 9)
    file = where(against_rival, 1 << rival.square % 9, none + (1 << me.square % 9))
    flood = _ranks((0, 0), rank, rank, file)
    orange = against_rival ^ -board.side
    delays = where(against_rival, -rival.route.distance, none - me.route.distance)
    total, away = none, wanted
    while True:
        flood = _widen(flood, up, right)
        delays = where(away, delays + 1, delays)
        away &= equal(where(orange, flood[0], flood[8]), 0)
        before, total = total, _total(flood)
        if not away & above(total, before):
            return where(away, SEALS, where(above(delays, MAX_DELAY), MAX_DELAY, delays))


@inlined
def _list_trials(slots: int, first: int, trials: Any, count: int) -> int:
    while slots:
        trials[unsigned(count)] = first + lowest_bit(slots)
        count, slots = count + 1, slots & slots - 1
    return count


@compiled
def find_delays(board: Board, delays: Any, trials: Any, results: Any) -> None:
    """Fill `delays` with each wall's delay to the mover, and then to the rival.

    A wall that does not fit has none, and so has every wall once both hands are empty.
    If the mover's is, only walls that cut the mover's route are tried.
    `trials` and `results` are room to work in.
    """
    store(delays, load(delays, DELAYS) & 0)
    if board.me.walls + board.rival.walls == 0:
        return
    flat, upright = empty_slots(board)
    mine = cutting_slots(board.maze, board.me.route)
    theirs = cutting_slots(board.maze, board.rival.route)
    if board.me.walls == 0:
        # What a wall costs the rival matters only if it is a threat.
        theirs = theirs[0] & mine[0], theirs[1] & mine[1]
    count = _list_trials(mine[0] & flat, 0, trials, 0)
    count = _list_trials(mine[1] & upright, 64, trials, count)
    count = _list_trials(theirs[0] & flat, _RIVAL, trials, count)
    count = _list_trials(theirs[1] & upright, _RIVAL + 64, trials, count)
    for first in range(0, count, _LANES):
        wanted = (1 << min(count - first, _LANES)) - 1
        found = _try_walls(board, load(trials[unsigned(first) :], _LANES), wanted)
        store(results[unsigned(first) :], resize(found, 8))
    for index in range(count):
        delays[unsigned(trials[unsigned(index)])] = results[unsigned(index)]


@inlined
def delays_to(delays: Any, victim: int, vertical: int) -> Any:
    """A vector of the 64 slots. The victim is 0 for the mover and 1 for the rival."""
    return load(delays[unsigned(PAWN * victim + 64 * vertical) :], 64)


@inlined
def gains_on(delays: Any, victim: int, vertical: int) -> Any:
    """How much more each legal wall delays the victim than the other pawn."""
    lost, paid = delays_to(delays, victim, vertical), delays_to(delays, 1 - victim, vertical)
    return where(above(lost | paid, MAX_DELAY), 0, lost - paid)


@inlined
def threats(delays: Any, victim: int) -> tuple[int, int, int, int]:
    """The most that a wall gains, and how many gain a step, gain two, and would seal."""
    flat, upright = gains_on(delays, victim, 0), gains_on(delays, victim, 1)
    sealing = bit_count(equal(delays_to(delays, victim, 0), SEALS))
    sealing += bit_count(equal(delays_to(delays, victim, 1), SEALS))
    worst = max(maximum(where(above(flat, upright), flat, upright)), 0)
    small = bit_count(above(flat, 0)) + bit_count(above(upright, 0))
    return worst, small, bit_count(above(flat, 1)) + bit_count(above(upright, 1)), sealing
