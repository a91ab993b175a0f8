"""Every way in which the defenders' reactions let a pass arrive.

Wherever a defender wants a square on which a floating attacker could stand, the pass splits into
*worlds*: one with the square empty, and one for each attacker who blocks it.
"""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.store import emit
from puzzles.solver._kernel.words import (
    action_of,
    highest,
    holder_of,
    lowest,
    spot_of,
    with_ball,
    with_spot,
)

# The attack, the defence, the squares of the attackers and the keeper, those of the defenders, the
# free squares, the attackers still floating, the runs paid for, and the reactions yet to be tried.
_World = tuple[int, int, int, int, int, int, int, int]


def onside(guarded: int) -> int:
    first = lowest(guarded) // at.SIZE * at.SIZE if guarded else 0
    return at.PITCH >> first << first


def answer_pass(
    m: Memory, attack: int, defence: int, free: int, runs: int, receiver: int, flight: int, end: int
) -> None:
    passer = holder_of(attack)
    start = spot_of(attack, passer)
    live = m[at.BY_PASSER + passer] & m[at.BY_RECEIVER + receiver] & m[at.BY_FLIGHT + flight]
    live &= m[at.BY_START + start] & m[at.BY_END + end] & ~(defence >> at.USED_SHIFT)
    # Only a header can tell a high ball from one on the ground.
    ball = flight if m[at.HEADERS] >> receiver & 1 else at.GROUND
    attack = with_ball(with_spot(attack, receiver, end), receiver, ball)
    solid, floaters = m[at.SOLID] | 1 << end, m[at.FLOATERS] & ~(1 << receiver)
    world = (attack, defence, solid, m[at.GUARDED], free, floaters, runs, live)
    lane = m[at.LANES + start * at.COUNT + end] if flight == at.GROUND else 0
    top = at.WORLDS
    while True:
        while world[7]:
            world, top = _react(m, world, top, start, end)
        attack, defence, _, guarded, free, _, runs, _ = world
        if not guarded & lane and onside(guarded) >> end & 1:
            emit(m, attack, defence, free, runs, action_of(flight, receiver, 0))
        if top == at.WORLDS:
            return
        top -= at.WORLD_WORDS
        world = _stacked(m, top)


def _react(m: Memory, world: _World, top: int, start: int, end: int) -> tuple[_World, int]:
    """The next defender's turn. Worlds in which he is blocked are stacked, to take it again."""
    attack, defence, solid, guarded, free, floaters, runs, live = world
    reaction = lowest(live)
    defender, then = reaction // at.REACTIONS_EACH, m[at.THENS + reaction]
    origin = square = defence >> 6 * defender & 63
    path = _path(m, reaction, origin, start, end)
    is_ascending = end > start if then == at.CUT else path > 1 << origin
    if then != at.SLIDE:
        path &= ~(solid | guarded)
    while path:
        wanted = lowest(path) if is_ascending else highest(path)
        bit = 1 << wanted
        if bit & (solid | guarded):
            break
        if bit & free & m[at.FLOATING]:
            taken = (attack, defence, solid | bit, guarded, free ^ bit, floaters, runs, live)
            top = _stack_blockers(m, taken, top, wanted)
        square, free = wanted, free & ~bit
        path = path ^ bit if then == at.SLIDE else 0
    defence ^= (origin ^ square) << 6 * defender
    defence |= (m[at.ONCE] & 1 << reaction) << at.USED_SHIFT
    guarded = guarded & ~(1 << origin) | 1 << square
    live &= ~(7 << defender * at.REACTIONS_EACH)
    return (attack, defence, solid, guarded, free, floaters, runs, live), top


def _path(m: Memory, reaction: int, square: int, start: int, end: int) -> int:
    """The squares that a defender tries in answer to a pass from `start` to `end`."""
    then, path = m[at.THENS + reaction], m[at.PATHS + reaction * at.COUNT + square]
    if then == at.CUT:
        lane = m[at.LANES + start * at.COUNT + end]
        return 0 if lane >> square & 1 else lane & path
    if then == at.PRESS_PASSER:
        return _toward(square, start)
    return _toward(square, end) if then == at.PRESS_RECEIVER else path


def _toward(square: int, goal: int) -> int:
    down = max(-1, min(1, goal // at.SIZE - square // at.SIZE))
    across = max(-1, min(1, goal % at.SIZE - square % at.SIZE))
    return 1 << square + down * at.SIZE + across


def _stack_blockers(m: Memory, world: _World, top: int, square: int) -> int:
    attack, defence, solid, guarded, free, floaters, runs, live = world
    for player in range(m[at.ATTACKERS]):
        if floaters >> player & 1 and m[at.MEMBER_SQUARES + player] >> square & 1:
            m[top], m[top + 1] = with_spot(attack, player, square), defence
            m[top + 2], m[top + 3], m[top + 4] = solid, guarded, free
            m[top + 5] = floaters & ~(1 << player)
            m[top + 6], m[top + 7] = runs + m[m[at.MEMBERS + player] + at.RUNS_TO + square], live
            top += at.WORLD_WORDS
    return top


def _stacked(m: Memory, n: int) -> _World:
    return m[n], m[n + 1], m[n + 2], m[n + 3], m[n + 4], m[n + 5], m[n + 6], m[n + 7]
