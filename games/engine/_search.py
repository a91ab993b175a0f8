"""Principal-variation search, in which unlikely moves get less depth or none.

Pruning never touches a proof. A node skips moves only once one of its moves is not known to lose,
and no shortcut returns a proven score, so a proven loss has had every reply examined.
"""

import numpy as np

from games.engine._board import NO_MOVE, PAWN, Board, key_after, play, skip_turn
from games.engine._correction import corrected, learn
from games.engine._endgame import verdict
from games.engine._jit import clock_ns, compiled, inlined, unsigned
from games.engine._network import evaluate
from games.engine._ordering import rank_moves, reward, take_best
from games.engine._score import INFINITE, PROVEN, UNKNOWN, WIN, delayed, is_proven
from games.engine._state import MAX_HEIGHT, ORDER_SLOTS, State
from games.engine._table import EXACT, LOWER, UPPER, Entry, announce, probe, record

PLY = 16
# Bits of `s.stopped`. The lowest is set from outside, and outlasts a search.
OUT_OF_NODES, OUT_OF_TIME = 2, 4
_LOG_RANK = np.round(64 * np.log(np.arange(1, ORDER_SLOTS + 1))).astype(np.int64)


@inlined
def _must_stop(s: State) -> bool:
    """Count a node. Limits wait until the root has a move to give."""
    if _is_stopped(s):
        return True
    s.nodes += 1
    if s.nodes >= s.node_limit:
        s.stopped |= OUT_OF_NODES
    elif s.nodes & 255 == 0 and clock_ns() >= s.deadline:
        s.stopped |= OUT_OF_TIME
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
def _likely_score(s: State, entry: Entry, estimate: int) -> int:
    """A shallower search of this position knows better than the network."""
    closer = entry.bound & (LOWER if entry.score > estimate else UPPER)
    if not closer or is_proven(entry.score):
        return estimate
    likely: int = estimate + ((entry.score - estimate) * s.table_trust >> 4)
    return likely


@inlined
def _first_at_root(s: State, remembered: int) -> int:
    move: int = s.best_move if s.best_move != NO_MOVE else remembered
    return NO_MOVE if s.excluded[move] else move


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
    raw = entry.estimate if entry.estimate != UNKNOWN else evaluate(s, board, height)
    estimate = corrected(s, board, raw)
    if depth <= 0 or height == MAX_HEIGHT - 1:
        if entry.estimate == UNKNOWN:
            record(s, board.key, height, Entry(NO_MOVE, 0, 0, 0, raw))
        return estimate

    likely = _likely_score(s, entry, estimate)
    if not is_pv and likely >= beta and not is_proven(beta):
        if likely - s.futility_base - s.futility_per_ply * depth // PLY >= beta:
            return (likely + beta) // 2
        # Without a wall to spend, having to move can be a real burden.
        may_pass = board.me.walls > 0 and s.line[ply - 1] != NO_MOVE
        if depth >= 2 * PLY and may_pass and likely >= beta + s.null_margin:
            s.line[ply] = NO_MOVE
            shallow = depth - depth // 4 - s.null_reduction
            if -search(s, skip_turn(board), shallow, -beta, 1 - beta, height + 1) >= beta:
                return beta

    hopeless = likely + s.razor_base + s.razor_per_ply * depth // PLY <= alpha
    if hopeless and not is_pv and not is_proven(alpha):
        return likely

    first = entry.move if height else _first_at_root(s, entry.move)
    if first == NO_MOVE and depth >= 4 * PLY and not is_proven(alpha):
        depth -= s.no_move_reduction
    best, best_move, bound = -INFINITE, first, UPPER
    tried, ranked, favourite = 0, False, UNKNOWN
    while True:
        reduction = 0
        if tried == 0 and not ranked and first != NO_MOVE:
            move = first
        else:
            if not ranked:
                rank_moves(s, board, height)
                ranked = True
            move, priority = take_best(s, height)
            if move == NO_MOVE:
                break
            favourite = priority if favourite == UNKNOWN else favourite
            if move == first:
                continue
            # With a win in hand, the search is for a quicker one, and looks at everything.
            if tried and alpha < PROVEN:
                reduction = _reduction(s, favourite - priority, tried, depth, alpha - likely, is_pv)
                if reduction > depth + s.prune_slack and best > -PROVEN:
                    break
        announce(s, key_after(board, move))
        child = play(board, move)
        s.line[ply] = s.tried[unsigned(height), unsigned(tried)] = move
        tried += 1

        noise = 0 if height else s.score_noise[move]
        low, high, below = _tilted(alpha, -noise), _tilted(beta, -noise), depth - PLY
        below += s.unarmed_discount * (board.me.walls == 0) + s.step_discount * (move >= PAWN)
        below += s.favourite_extension * (tried == 1)
        below, score, nodes_before = min(below, depth - 4), low + 1, s.nodes
        if reduction:
            score = -search(s, child, below - reduction, -low - 1, -low, height + 1)
        if score > low and (not is_pv or tried > 1) and (below > 0 or not reduction):
            score = -search(s, child, below, -low - 1, -low, height + 1)
        if is_pv and (tried == 1 or low < score < high):
            score = -search(s, child, below, -high, -low, height + 1)
        if _is_stopped(s):
            return 0
        score = _tilted(score, noise)
        if height == 0:
            s.effort[move] += s.nodes - nodes_before
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            if height == 0:
                s.best_move, s.best_score = move, _tilted(score, -noise)
            if score >= beta:
                reward(s, board.side, height, depth, tried)
                bound = LOWER
                break
    # What holds for some of the root's moves does not hold for the position.
    if height or not s.excluded_count:
        learn(s, board, Entry(best_move, bound, depth, best, estimate))
        record(s, board.key, height, Entry(best_move, bound, depth, best, raw))
    return best
