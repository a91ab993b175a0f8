"""Principal-variation search, in which unlikely moves get less depth or none.

Pruning never touches a proof. A node skips moves only once one of its moves is not known to lose,
and no shortcut returns a proven score, so a proven loss has had every reply examined.
"""

import numpy as np

from games.engine._board import NO_MOVE, PAWN, Board, is_sealed, key_after, play, skip_turn
from games.engine._endgame import verdict
from games.engine._jit import clock_ns, compiled, inlined, unsigned
from games.engine._network import evaluate
from games.engine._ordering import rank_moves, reward, take_best
from games.engine._score import INFINITE, PROVEN, UNKNOWN, WIN, delayed, is_proven
from games.engine._state import MAX_HEIGHT, ORDER_SLOTS, State
from games.engine._table import EXACT, LOWER, UPPER, Entry, announce, probe, record

PLY = 16
_LOG_RANK = np.round(64 * np.log(np.arange(1, ORDER_SLOTS + 1))).astype(np.int64)


@inlined
def _must_stop(s: State) -> bool:
    """Count a node. Limits wait until the root has a move to give."""
    if _is_stopped(s):
        return True
    s.nodes += 1
    if s.nodes >= s.node_limit or (s.nodes & 255 == 0 and clock_ns() >= s.deadline):
        s.stopped = 1
    return _is_stopped(s)


@inlined
def _is_stopped(s: State) -> bool:
    stopped: bool = s.stopped != 0 and s.best_move != NO_MOVE
    return stopped


@inlined
def _repeats(s: State, key: int, height: int) -> bool:
    ply = s.game_length + height
    s.keys[unsigned(ply)] = key
    for earlier in range(ply - 1, max(ply - 40, s.first_recalled - 1), -1):
        if not PAWN <= s.line[unsigned(earlier)] < NO_MOVE:
            return False
        if s.keys[unsigned(earlier)] == key:
            return True
    return False


@inlined
def _settled(s: State, board: Board, alpha: int, beta: int, height: int) -> int:
    """The score of a node below the root that needs no evaluation, or UNKNOWN."""
    score = verdict(board)
    if score != UNKNOWN:
        return delayed(score, height)
    if _repeats(s, board.key, height):
        # Repetition is no draw, but it is no progress either: the root's side avoids it.
        contempt: int = s.contempt
        return contempt if height & 1 else -contempt
    # Even jumping on every move, neither side can win sooner than this.
    if alpha >= WIN - height - (board.me.route.distance + 1 & ~1) + 1:
        return alpha
    if beta <= height + (board.rival.route.distance + 1 & ~1) - WIN:
        return beta
    return UNKNOWN


@inlined
def _suffices(entry: Entry, depth: int, alpha: int, beta: int) -> bool:
    if entry.bound & LOWER and entry.score >= beta:
        return entry.depth >= depth or entry.score >= PROVEN
    if entry.bound & UPPER and entry.score <= alpha:
        return entry.depth >= depth or entry.score <= -PROVEN
    return entry.bound == EXACT and depth <= 0


@inlined
def _reduction(s: State, gap: int, rank: int, depth: int, deficit: int, is_pv: bool) -> int:
    """The depth that a move loses for being `gap` less likely than the favourite."""
    amount: int = gap * s.logit_reduction + _LOG_RANK[unsigned(rank)] * s.rank_reduction
    amount = amount * (4096 + min(depth, 256) * s.depth_growth) >> 18
    amount += s.base_reduction + (min(max(deficit, 0), 400) * s.deficit_reduction >> 8)
    return max(amount - s.pv_discount * is_pv, 0)


@inlined
def _tilted(score: int, noise: int) -> int:
    return score if is_proven(score) else score + noise


@compiled
def search(s: State, board: Board, depth: int, alpha: int, beta: int, height: int) -> int:
    """Fail-soft. The result means nothing once the search is stopped.

    This is one long function because Numba caches only direct recursion.
    """
    if _must_stop(s):
        return 0
    is_pv, ply = beta - alpha > 1, unsigned(s.game_length + height)
    settled = _settled(s, board, alpha, beta, height) if height else UNKNOWN
    if settled != UNKNOWN:
        return settled
    entry = probe(s, board.key, height)
    if (not is_pv or depth <= 0) and _suffices(entry, depth, alpha, beta):
        return entry.score
    estimate = entry.estimate if entry.estimate != UNKNOWN else evaluate(s, board, height)
    if depth <= 0 or height == MAX_HEIGHT - 1:
        if entry.estimate == UNKNOWN:
            record(s, board.key, height, Entry(NO_MOVE, 0, 0, 0, estimate))
        return estimate

    if not is_pv and estimate >= beta and not is_proven(beta):
        if estimate - s.futility_base - s.futility_per_ply * depth // PLY >= beta:
            return (estimate + beta) // 2
        # Without a wall to spend, having to move can be a real burden.
        if depth >= 2 * PLY and board.me.walls and s.line[ply - 1] != NO_MOVE:
            s.line[ply] = NO_MOVE
            shallow = depth - depth // 4 - s.null_reduction
            if -search(s, skip_turn(board), shallow, -beta, 1 - beta, height + 1) >= beta:
                return beta

    if entry.move == NO_MOVE and depth >= 4 * PLY and not is_proven(alpha):
        depth -= s.no_move_reduction
    best, best_move, bound = -INFINITE, entry.move, UPPER
    tried, ranked, favourite = 0, False, UNKNOWN
    while True:
        reduction = 0
        if tried == 0 and not ranked and entry.move != NO_MOVE:
            move = entry.move
        else:
            if not ranked:
                rank_moves(s, board, height)
                ranked = True
            move, priority = take_best(s, height)
            if move == NO_MOVE:
                break
            favourite = priority if favourite == UNKNOWN else favourite
            if move == entry.move:
                continue
            # With a win in hand, the search is for a quicker one, and looks at everything.
            if tried and alpha < PROVEN:
                reduction = _reduction(
                    s, favourite - priority, tried, depth, alpha - estimate, is_pv
                )
                if reduction > depth + s.prune_slack and best > -PROVEN:
                    break
        announce(s, key_after(board, move))
        child = play(board, move)
        if is_sealed(child):
            favourite = favourite if tried else UNKNOWN
            continue
        s.line[ply] = s.tried[unsigned(height), unsigned(tried)] = move
        tried += 1

        noise = 0 if height else s.score_noise[move]
        low, high, below = _tilted(alpha, -noise), _tilted(beta, -noise), depth - PLY
        below += s.unarmed_discount * (board.me.walls == 0) + s.step_discount * (move >= PAWN)
        score = low + 1
        if reduction:
            score = -search(s, child, below - reduction, -low - 1, -low, height + 1)
        if score > low and (not is_pv or tried > 1) and (below > 0 or not reduction):
            score = -search(s, child, below, -low - 1, -low, height + 1)
        if is_pv and (tried == 1 or low < score < high):
            score = -search(s, child, below, -high, -low, height + 1)
        if _is_stopped(s):
            return 0
        score = _tilted(score, noise)
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            if height == 0:
                s.best_move, s.best_score = move, _tilted(score, -noise)
            if score >= beta:
                reward(s, board.side, height, depth, tried)
                bound = LOWER
                break
    record(s, board.key, height, Entry(best_move, bound, depth, best, estimate))
    return best
