"""What the search has learned of the network's errors, which last while the walls stand."""

from games.engine._board import Board
from games.engine._jit import inlined, shift_down, unsigned
from games.engine._score import is_proven
from games.engine._state import CORRECTION_BITS, State
from games.engine._table import LOWER, UPPER, Entry

_LIMIT = 256
_MIX = 0x2545F4914F6CDD1D


@inlined
def _places(board: Board) -> tuple[int, int]:
    """One for the walls on the board, and one for the two routes."""
    hands = 32 * board.me.walls + 2 * board.rival.walls + board.side
    walls = ((board.horizontal * _MIX >> 7) + board.vertical + hands) * _MIX
    mine, theirs = board.me.route.corridor, board.rival.route.corridor
    routes = (((mine[0] + mine[1]) * _MIX >> 7) + theirs[0] + theirs[1] + hands) * _MIX
    return shift_down(walls, 64 - CORRECTION_BITS), shift_down(routes, 64 - CORRECTION_BITS)


@inlined
def corrected(s: State, board: Board, estimate: int) -> int:
    walls, routes = _places(board)
    error = s.errors[0, unsigned(walls)] * s.wall_correction
    error += s.errors[1, unsigned(routes)] * s.route_correction
    result: int = estimate + (error >> 8)
    return result


@inlined
def learn(s: State, board: Board, found: Entry) -> None:
    error = found.score - found.estimate
    if is_proven(found.score) or not found.bound & (LOWER if error > 0 else UPPER):
        return
    step = min(max(error, -_LIMIT), _LIMIT) * min(found.depth + 16, 128) >> 4
    for kind, place in enumerate(_places(board)):
        before = s.errors[kind, unsigned(place)]
        s.errors[kind, unsigned(place)] = min(max(before + step, -16 * _LIMIT), 16 * _LIMIT)
