"""How Master plays a lost game. The longest defence is only best against a perfect opponent."""

import math

from games.engine._board import NO_MOVE, Board, play
from games.engine._endgame import verdict
from games.engine._jit import compiled, variable
from games.engine._movegen import pawn_moves
from games.engine._ordering import rank_moves, take_best
from games.engine._score import LOGIT, MAX_ESTIMATE, PROVEN, UNKNOWN, WIN, delayed
from games.engine._search import PLY, search
from games.engine._state import State

# With no walls left, a score below this is as good as a proof.
HOPELESS = -5 * LOGIT
_TRAP_MOVES = 12
_TRAP_REPLIES = 6
TRAP_DEPTHS = (0, 2, 4)
# A person chooses less surely than the policy: this much priority is odds of e to 1, not 64.
_LAXNESS = 96


@compiled
def onward_step(board: Board, preferred: int) -> int:
    """The step that leaves the shortest way home. Of equals, the preferred one."""
    steps, best, shortest = pawn_moves(board.maze, board.me.square, board.rival.square), 0, WIN
    while steps:
        move, steps = steps & 0xFF, steps >> 8
        length = 2 * play(board, move).rival.route.distance - (move == preferred)
        if length < shortest:
            best, shortest = move, length
    return best


@compiled
def _hope(score: int) -> float:
    """The chance against a person. A long defence leaves more room for mistakes further on."""
    if score <= -PROVEN:
        return 0.001 * (WIN + score)
    return 0.05 + 0.95 / (1 + math.exp(-min(score, MAX_ESTIMATE) / (2 * LOGIT)))


@compiled
def _hope_after(s: State, board: Board, depth: int) -> float:
    """The mean over the replies that the opponent, who is to move, is likeliest to choose."""
    ply, hope, total, favourite = s.game_length + 1, 0.0, 0.0, 0
    s.keys[ply] = board.key
    # Nobody misses a win in one, or goes wrong on a clear run home.
    proven = verdict(board)
    if proven != UNKNOWN:
        return _hope(delayed(-proven, variable(1)))
    rank_moves(s, board, variable(1))
    for rank in range(_TRAP_REPLIES):
        reply, priority = take_best(s, variable(1))
        if reply == NO_MOVE:
            break
        favourite, s.line[ply] = favourite if rank else priority, reply
        score = search(
            s, play(board, reply), depth * PLY, variable(HOPELESS), variable(-HOPELESS), variable(2)
        )
        odds = math.exp((priority - favourite) / _LAXNESS)
        hope, total = hope + odds * _hope(score), total + odds
    return hope / total if total else 0.0


@compiled
def best_trap(s: State, board: Board, depth: int) -> int:
    """The move that leaves the opponent most to get wrong, or NO_MOVE if a limit comes first."""
    rank_moves(s, board, variable(0))
    best, most = NO_MOVE, -1.0
    move = s.best_move
    for _ in range(_TRAP_MOVES):
        s.line[s.game_length] = move
        after = play(board, move)
        # Where nothing helps, it walks home.
        hope = _hope_after(s, after, depth) - 1e-5 * after.rival.route.distance
        if hope > most:
            best, most = move, hope
        move = take_best(s, variable(0))[0]
        if move == NO_MOVE:
            break
    return NO_MOVE if s.stopped else best
