"""The actions that do not lose, from the position that `line_up` was last given.

`free` holds the squares on which a floating attacker may still turn out to be. A square leaves it
as soon as any move relies on its being empty.
"""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.reactions import answer_pass, onside
from puzzles.solver._kernel.store import emit
from puzzles.solver._kernel.team import needed
from puzzles.solver._kernel.words import (
    action_of,
    ball_of,
    holder_of,
    lowest,
    spot_of,
    with_ball,
    with_spot,
)


def open_targets(m: Memory, attack: int) -> int:
    """The targets that the holder scores on, as bits."""
    holder = holder_of(attack)
    square, targets = spot_of(attack, holder), 0
    if needed(m, holder, ball_of(attack), square) == 1:
        for target in range(3):
            if not m[at.SHOT_LANES + square * 3 + target] & (m[at.SOLID] | m[at.GUARDED]):
                targets |= 1 << target
    return targets


def _is_in_reach(m: Memory, moves_after: int, limit: int) -> bool:
    if limit <= moves_after < at.NEVER:
        m[at.CUT_SHORT] = 1
    return moves_after < limit


def list_ball_moves(m: Memory, attack: int, defence: int, free: int, limit: int) -> None:
    """Passes and steps. Sets CUT_SHORT if it omits one that cannot score within `limit`."""
    m[at.SUCCESSORS] = 0
    holder, ball = holder_of(attack), ball_of(attack)
    start, occupied = spot_of(attack, holder), m[at.SOLID] | m[at.GUARDED]
    receivable = onside(m[at.GUARDED])
    low = m[at.GROUND_PASSES + holder * at.COUNT + start] & receivable
    high = m[at.HIGH_PASSES + holder * at.COUNT + start] & receivable if ball != at.STEPPED else 0
    unseen = free & ~occupied
    for receiver in range(m[at.ATTACKERS]):
        squares = m[at.MEMBER_SQUARES + receiver] if receiver != holder else 0
        if m[at.FLOATERS] >> receiver & 1:
            squares &= unseen
        if squares & low:
            _list_passes(m, attack, defence, unseen, limit, receiver, at.GROUND, squares & low)
        if squares & high and m[at.HIGH_RECEIVERS] >> receiver & 1:
            _list_passes(m, attack, defence, unseen, limit, receiver, at.HIGH, squares & high)
    if ball == at.STEPPED or not m[at.STEPPERS] >> holder & 1:
        return
    ends, action = m[at.NEIGHBOURS + start] & ~occupied, action_of(at.STEPPED, holder, 0)
    while ends:
        end = lowest(ends)
        ends &= ends - 1
        if _is_in_reach(m, needed(m, holder, at.STEPPED, end), limit):
            after = with_ball(with_spot(attack, holder, end), holder, at.STEPPED)
            emit(m, after, defence, free & ~(1 << end), 0, action)


def _list_passes(
    m: Memory,
    attack: int,
    defence: int,
    free: int,
    limit: int,
    receiver: int,
    flight: int,
    ends: int,
) -> None:
    start = spot_of(attack, holder_of(attack))
    while ends:
        end = lowest(ends)
        ends &= ends - 1
        lane = m[at.LANES + start * at.COUNT + end] if flight == at.GROUND else 0
        runs = m[m[at.MEMBERS + receiver] + at.RUNS_TO + end]
        after = runs + needed(m, receiver, flight, end)
        if not lane & m[at.SOLID] and _is_in_reach(m, after, limit):
            answer_pass(m, attack, defence, free & ~lane & ~(1 << end), runs, receiver, flight, end)


def list_runs(m: Memory, attack: int, defence: int, free: int, player: int) -> None:
    m[at.SUCCESSORS] = 0
    occupied = m[at.SOLID] | m[at.GUARDED]
    grounded = with_ball(attack, holder_of(attack), at.GROUND)
    origins = m[at.MEMBER_SQUARES + player]
    if m[at.FLOATERS] >> player & 1:
        origins &= free
    while origins:
        origin = lowest(origins)
        origins &= origins - 1
        ends, action = m[at.RUNS + player * at.COUNT + origin], action_of(at.RUN, player, origin)
        while ends:
            end = lowest(ends)
            ends &= ends - 1
            path = m[at.LANES + origin * at.COUNT + end] | 1 << end
            if not path & occupied:
                left = free & ~path & ~(1 << origin)
                emit(m, with_spot(grounded, player, end), defence, left, 0, action)
