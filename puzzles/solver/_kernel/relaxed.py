"""A tight lower bound: the distance to goal in an easier game that has no runs to branch on.

The defenders react as in the real game. A runner pays for his runs at the moment he is needed
somewhere, and is otherwise in nobody's way. Every real line is a line here too, and no dearer.
It is searched by A*, which remembers what it proves, since the questions are many and alike.
"""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.moves import list_ball_moves, open_targets
from puzzles.solver._kernel.store import enqueue, find, pop, push, successor
from puzzles.solver._kernel.team import line_up


def ask(m: Memory, position: int, limit: int) -> None:
    """Once IS_ASKING is off, the position's AT_LEAST is its distance, or is beyond `limit`."""
    bound = m[position + at.AT_LEAST]
    if bound > limit or bound >= at.NEVER or m[position + at.IS_EXACT]:
        return
    m[at.QUESTION] += 1
    m[at.IS_ASKING], m[at.QUESTION_LIMIT], m[at.CUT_SHORT] = 1, limit, 0
    m[at.RELAXED_TOTAL], m[at.RELAXED_HIGHEST] = bound, 0
    _reach(m, position, 0, 0)


def _reach(m: Memory, position: int, spent: int, came_from: int) -> None:
    """SEEN is the question's number while a position waits, and minus that once expanded."""
    left = m[position + at.AT_LEAST]
    is_seen = abs(m[position + at.SEEN]) == m[at.QUESTION]
    if left >= at.NEVER or (is_seen and m[position + at.SPENT] <= spent):
        return
    m[position + at.SEEN] = m[at.QUESTION]
    m[position + at.SPENT], m[position + at.CAME_FROM] = spent, came_from
    total = max(m[at.RELAXED_TOTAL], spent + left)
    enqueue(m, at.RELAXED_QUEUE, at.RELAXED_HIGHEST, total, position)


def _next_position(m: Memory) -> int:
    """The most promising one. With none within the limit, the question is answered."""
    limit = m[at.QUESTION_LIMIT]
    for total in range(m[at.RELAXED_TOTAL], m[at.RELAXED_HIGHEST] + 1):
        while m[at.RELAXED_QUEUE + total]:
            m[at.RELAXED_TOTAL] = total
            if total > limit:
                _conclude(m, limit + 1 if m[at.CUT_SHORT] else total, 0)
                return 0
            position = pop(m, at.RELAXED_QUEUE + total)
            if m[position + at.SEEN] > 0:
                return position
    _conclude(m, limit + 1 if m[at.CUT_SHORT] else at.NEVER, 0)
    return 0


def relaxed_step(m: Memory) -> None:
    position = _next_position(m)
    if not position:
        return
    m[position + at.SEEN] = -m[at.QUESTION]
    m[at.EXPANSIONS] += 1
    push(m, at.EXPANDED, position)
    attack, defence = m[position + at.ATTACK], m[position + at.DEFENCE]
    line_up(m, attack, defence, m[at.RUNNERS])
    if m[position + at.IS_EXACT] or open_targets(m, attack):
        _conclude(m, m[at.RELAXED_TOTAL], position)
        return
    spent = m[position + at.SPENT]
    list_ball_moves(m, attack, defence, at.PITCH, m[at.QUESTION_LIMIT] - spent)
    for number in range(m[at.SUCCESSORS]):
        new = successor(m, number)
        after = find(m, m[new + at.NEW_ATTACK], m[new + at.NEW_DEFENCE])
        _reach(m, after, spent + m[new + at.NEW_RUNS] + 1, position)


def _conclude(m: Memory, total: int, last: int) -> None:
    """No line is shorter than `total`. One of that length goes through `last`, if it is given."""
    while m[at.EXPANDED]:
        position = pop(m, at.EXPANDED)
        left = at.NEVER
        if total < at.NEVER:
            left = total - m[position + at.SPENT]
            m[at.DEBT] += at.RELAXED_PRICE
        m[position + at.AT_LEAST] = max(left, m[position + at.AT_LEAST])
    while last:
        m[last + at.IS_EXACT] = 1
        last = m[last + at.CAME_FROM]
    for waiting in range(m[at.RELAXED_TOTAL], m[at.RELAXED_HIGHEST] + 1):
        while m[at.RELAXED_QUEUE + waiting]:
            pop(m, at.RELAXED_QUEUE + waiting)
    m[at.IS_ASKING] = 0
