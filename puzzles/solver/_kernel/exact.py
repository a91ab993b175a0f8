"""The exact search: A* over positions whose players are placed only when they first matter.

A node stands for every real state with the unplaced attackers benched or on its FREE squares. A
node with a runner on a RAN spot stands for all his runs at once. One question to the relaxed game
usually shows that none of them helps, and then they are never listed.
"""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.moves import list_ball_moves, list_runs, open_targets
from puzzles.solver._kernel.relaxed import ask, relaxed_step
from puzzles.solver._kernel.store import allocate, enqueue, find, make_room, pop, push, successor
from puzzles.solver._kernel.team import line_up, unplaced_areas
from puzzles.solver._kernel.words import (
    action_of,
    ball_of,
    holder_of,
    parts_of,
    spot_of,
    with_ball,
    with_spot,
)

# Bounded questions can raise the bound of a dead end for ever. This far beyond the first estimate,
# or once they have gone over the average position this often, they are asked without a bound,
# which settles them. The relaxed game has by then proved a poor guide, so it gets only a share of
# the work, unless it keeps finding dead ends.
_PATIENCE, _REPEATS = 4, 2
_ANYONE_RAN = sum(at.RAN << 8 * player for player in range(at.MOST_PLAYERS))


def begin(m: Memory, attack: int, defence: int) -> None:
    make_room(m)
    if m[at.STATUS] == at.SEARCHING:
        _add(m, find(m, attack, defence), at.PITCH, 0, 0)


def advance(m: Memory, steps: int) -> int:
    """Search until STATUS changes, for at most `steps` positions. Returns how many it took."""
    for taken in range(steps):
        if m[at.STATUS] == at.SEARCHING:
            make_room(m)
        if m[at.STATUS] != at.SEARCHING:
            return taken
        if m[at.IS_ASKING]:
            relaxed_step(m)
        elif not m[at.VISITING]:
            _take_next(m)
        if m[at.VISITING] and not m[at.IS_ASKING]:
            _visit(m, m[at.VISITING])
            m[at.VISITING] = 0
    return steps


def _take_next(m: Memory) -> None:
    """Ask the relaxed game about the most promising node, or finish."""
    total = m[at.EXACT_TOTAL]
    while total <= min(m[at.EXACT_HIGHEST], m[at.LIMIT]):
        if not m[at.EXACT_QUEUE + total]:
            if m[at.GOALS]:
                break
            total += 1
            continue
        node = pop(m, at.EXACT_QUEUE + total)
        if not m[node + at.IS_SUPERSEDED]:
            m[at.EXACT_TOTAL], m[at.VISITING] = total, node
            _question(m, m[node + at.POSITION], m[node + at.MOVES])
            return
    m[at.STATUS] = at.FINISHED


def _question(m: Memory, position: int, moves: int) -> None:
    total, estimate = m[at.EXACT_TOTAL], m[at.ESTIMATE]
    is_repeating = m[at.EXPANSIONS] > _REPEATS * m[at.POSITIONS]
    if estimate and total <= estimate + _PATIENCE and not is_repeating:
        m[at.DEBT] = 0
        ask(m, position, total - moves)
    elif m[at.DEBT] <= 0:
        ask(m, position, m[at.LIMIT] - moves)
    m[at.DEBT] -= 1


def _visit(m: Memory, node: int) -> None:
    position = m[node + at.POSITION]
    attack, defence = m[position + at.ATTACK], m[position + at.DEFENCE]
    if not m[at.ESTIMATE]:
        m[at.ESTIMATE] = m[position + at.AT_LEAST]
    if m[node + at.MOVES] + m[position + at.AT_LEAST] > m[at.EXACT_TOTAL]:
        _queue(m, node)
    elif attack & _ANYONE_RAN:
        _add_runs(m, m[node + at.EDGES])
    else:
        line_up(m, attack, defence, 0)
        targets = open_targets(m, attack)
        if targets:
            _add_goals(m, node, targets)
            return
        # The queue is last in, first out: moves of the ball are tried before runs.
        _add_runners(m, node, attack, defence)
        list_ball_moves(m, attack, defence, m[node + at.FREE], at.NEVER)
        _add_successors(m, node)


def _add_goals(m: Memory, node: int, targets: int) -> None:
    position = m[node + at.POSITION]
    holder = holder_of(m[position + at.ATTACK])
    lanes = at.SHOT_LANES + spot_of(m[position + at.ATTACK], holder) * 3
    for target in range(3):
        if targets >> target & 1:
            free = m[node + at.FREE] & ~m[lanes + target]
            push(m, at.GOALS, _node(m, position, free, node, action_of(at.SHOT, holder, target)))
    if not m[at.EVERY_LINE]:
        m[at.STATUS] = at.FINISHED


def _add_runners(m: Memory, node: int, attack: int, defence: int) -> None:
    holder = holder_of(attack)
    runners = m[at.RUNNERS] & ~(1 << holder) if ball_of(attack) != at.STEPPED else 0
    grounded = with_ball(attack, holder, at.GROUND)
    for player in range(m[at.ATTACKERS]):
        if runners >> player & 1 and m[at.MEMBER_SQUARES + player]:
            after = find(m, with_spot(grounded, player, spot_of(attack, player) | at.RAN), defence)
            if m[after + at.AT_LEAST] < at.NEVER:
                _queue(m, _node(m, after, 0, node, action_of(at.RUN, player, 0)))


def _add_runs(m: Memory, edge: int) -> None:
    parent = m[edge + at.PARENT]
    position = m[parent + at.POSITION]
    attack, defence = m[position + at.ATTACK], m[position + at.DEFENCE]
    line_up(m, attack, defence, 0)
    list_runs(m, attack, defence, m[parent + at.FREE], parts_of(m[edge + at.ACTION])[1])
    _add_successors(m, parent)


def _add_successors(m: Memory, parent: int) -> None:
    for number in range(m[at.SUCCESSORS]):
        new = successor(m, number)
        position = find(m, m[new + at.NEW_ATTACK], m[new + at.NEW_DEFENCE])
        _add(m, position, m[new + at.NEW_FREE], parent, m[new + at.NEW_ACTION])


def _add(m: Memory, position: int, free: int, parent: int, action: int) -> None:
    if m[position + at.AT_LEAST] >= at.NEVER:
        return
    if free:
        free &= unplaced_areas(m, m[position + at.ATTACK])
    moves = m[parent + at.MOVES] + 1 if parent else 0
    twin = m[position + at.NODES]
    while twin:
        twin_moves, twin_free = m[twin + at.MOVES], m[twin + at.FREE]
        if twin_moves > moves:
            if not twin_free & ~free:
                m[twin + at.IS_SUPERSEDED] = 1
        elif not free & ~twin_free and (twin_moves < moves or not m[at.EVERY_LINE]):
            return  # The twin covers every real state of this node, and no later.
        elif twin_free == free:
            _link(m, twin, parent, action)
            return
        twin = m[twin + at.NEXT]
    node = _node(m, position, free, parent, action)
    m[node + at.NEXT] = m[position + at.NODES]
    m[position + at.NODES] = node
    _queue(m, node)


def _node(m: Memory, position: int, free: int, parent: int, action: int) -> int:
    node = allocate(m, at.NODE_WORDS)
    m[node + at.POSITION], m[node + at.FREE] = position, free
    if parent:
        m[node + at.MOVES] = m[parent + at.MOVES] + 1
        _link(m, node, parent, action)
    return node


def _link(m: Memory, node: int, parent: int, action: int) -> None:
    edge = allocate(m, at.EDGE_WORDS)
    m[edge + at.NEXT], m[edge + at.PARENT], m[edge + at.ACTION] = m[node + at.EDGES], parent, action
    m[node + at.EDGES] = edge


def _queue(m: Memory, node: int) -> None:
    left = m[m[node + at.POSITION] + at.AT_LEAST]
    if left < at.NEVER:
        total = max(m[at.EXACT_TOTAL], m[node + at.MOVES] + left)
        enqueue(m, at.EXACT_QUEUE, at.EXACT_HIGHEST, total, node)
