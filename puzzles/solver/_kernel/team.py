"""Where the attackers of a position are, or may turn out to be.

A *floating* attacker is given a square only when it matters: he receives the ball, or he stands
where a defender wants to go. In the exact game only unplaced attackers float, within their start
areas. In the relaxed game runners float too: each can turn up wherever he could have run to, at
the price of those runs.
"""

from puzzles.solver._kernel import layout as at
from puzzles.solver._kernel.layout import Memory
from puzzles.solver._kernel.words import ball_of, holder_of, lowest, spot_of


def _after_a_run(m: Memory, player: int, squares: int) -> int:
    reached = 0
    while squares:
        reached |= m[at.RUNS + player * at.COUNT + lowest(squares)]
        squares &= squares - 1
    return reached


def presence(m: Memory, player: int, spot: int) -> int:
    """The record of the squares that a spot stands for, and of the runs to every other square."""
    record = at.PRESENCES + (spot * at.MOST_PLAYERS + player) * at.PRESENCE_WORDS
    if not m[record + at.IS_KNOWN]:
        _map_runs(m, record, player, spot)
    return record


def _map_runs(m: Memory, record: int, player: int, spot: int) -> None:
    square = spot & ~at.RAN
    layer = m[at.AREAS + player] if square == at.UNPLACED else 1 << square
    if spot & at.RAN:
        layer = _after_a_run(m, player, layer)
    m[record + at.IS_KNOWN], m[record + at.ORIGINS] = 1, layer
    seen, runs, to_score = 0, 0, at.NEVER
    while layer:
        if layer & m[at.SCORING + player]:
            to_score = min(to_score, runs)
        seen |= layer
        rest = layer if runs else 0
        while rest:
            m[record + at.RUNS_TO + lowest(rest)] = runs
            rest &= rest - 1
        layer = _after_a_run(m, player, layer) & ~seen if m[at.RUNNERS] >> player & 1 else 0
        runs += 1
    m[record + at.RANGE] = seen
    m[record + at.RUNS_TO_SCORE] = 0 if m[at.STEPPERS] >> player & 1 else to_score


def needed(m: Memory, holder: int, ball: int, square: int) -> int:
    """The passes, steps and shot that a goal takes at the least."""
    return m[at.NEEDED + (holder * 3 + ball) * at.COUNT + square]


def quick_bound(m: Memory, attack: int) -> int:
    """A lower bound on the moves to a goal: those of the ball, and the runs of a scorer."""
    scorers, runs = m[at.SCORERS], at.NEVER
    while scorers:
        player = lowest(scorers)
        runs = min(runs, m[presence(m, player, spot_of(attack, player)) + at.RUNS_TO_SCORE])
        scorers &= scorers - 1
    holder = holder_of(attack)
    return min(needed(m, holder, ball_of(attack), spot_of(attack, holder)) + runs, at.NEVER)


def unplaced_areas(m: Memory, attack: int) -> int:
    squares = 0
    for player in range(m[at.ATTACKERS]):
        if spot_of(attack, player) == at.UNPLACED:
            squares |= m[at.AREAS + player]
    return squares


def line_up(m: Memory, attack: int, defence: int, roaming: int) -> None:
    """Make this the position being expanded. The attackers in `roaming` float though placed."""
    holder = holder_of(attack)
    solid, floaters, floating, guarded = 1 << spot_of(attack, holder), 0, 0, 0
    for player in range(m[at.ATTACKERS]):
        if player == holder:
            continue
        spot, roams = spot_of(attack, player), roaming >> player & 1
        record = presence(m, player, spot)
        squares = m[record + (at.RANGE if roams else at.ORIGINS)]
        m[at.MEMBERS + player], m[at.MEMBER_SQUARES + player] = record, squares
        if roams or spot == at.UNPLACED:
            floaters |= 1 << player
            floating |= squares
        else:
            solid |= squares
    for defender in range(m[at.DEFENDERS]):
        guarded |= 1 << (defence >> 6 * defender & 63)
    m[at.SOLID], m[at.GUARDED] = solid | m[at.KEEPER], guarded
    m[at.FLOATERS], m[at.FLOATING] = floaters, floating
