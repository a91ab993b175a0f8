"""Finds tactics in games between fallible players. A seed fixes the games and what is found."""

import random
from collections import Counter, deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import count
from typing import NamedTuple

from games.engine.master import Master
from games.rules import Position
from games.tactics._close_games import Turn, close_game
from games.tactics._ideas import COMMON_IDEAS
from games.tactics._proving import Flaw, prove, themes_of
from games.tactics._race import onward_steps
from games.tactics._tactic import Tactic

# Most tactics only lengthen the route of a rival with no walls. So few games may give one of those.
_COMMON_SHARE = 0.22
# For a position to be worth a proof, a quick search must score one move well and all others badly,
_QUICK_NODES, _BEST, _SECOND = 1500, 300, -250
# and a longer one must have a proof, or be nearly sure against a rival with few walls.
_LONGER_NODES, _NEARLY_SURE, _FEW_WALLS = 15_000, 2200, 2


class Find(NamedTuple):
    """What one game gave. It gives one tactic at most, because the next would be a near copy."""

    tactic: Tactic | None
    positions: int
    flaws: Counter[Flaw]


def mine(seed: int, workers: int) -> Generator[Find, None, None]:
    """Game after game, without end, in an order that does not depend on `workers`."""
    _master()  # Compiles the engine once, for all of them.
    pool = ProcessPoolExecutor(workers)
    started: deque[Future[Find]] = deque()
    try:
        for number in count():
            started.append(pool.submit(mine_game, seed, number))
            # A proof takes far longer than a game, so the others need games to go on with.
            if len(started) > 50 * (workers - 1):
                yield started.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def mine_game(seed: int, number: int) -> Find:
    chance = random.Random(f"{seed} {number}")
    seen: set[str] = set()
    flaws: Counter[Flaw] = Counter()
    takes_any = chance.random() < _COMMON_SHARE
    for turn in close_game(_master(), chance, go_on=takes_any):
        is_new = turn.position.fen not in seen
        seen.add(turn.position.fen)
        if is_new and (move := _promising_move(turn)) and (takes_any or _is_rare(turn, move)):
            found = prove(_master().appraise, turn.moves)
            if isinstance(found, Tactic):
                return Find(found, len(seen), flaws)
            flaws[found] += 1
    return Find(None, len(seen), flaws)


@cache
def _master() -> Master:
    return Master()


def _promising_move(turn: Turn) -> str | None:
    position = turn.position
    if turn.glance.score < -100 or turn.glance.move in (onward := onward_steps(position)):
        return None
    best, *others = _master().best_lines([], 2, nodes=_QUICK_NODES, start=position)
    if best.move in onward or best.score < _BEST or not others or others[0].score > _SECOND:
        return None
    return best.move if _is_nearly_won(position) else None


def _is_rare(turn: Turn, move: str) -> bool:
    position = turn.position
    if position.walls_left[position.turn.other]:
        return True
    return not COMMON_IDEAS.issuperset(themes_of(_master().appraise, position, [move]))


def _is_nearly_won(position: Position) -> bool:
    found = _master().appraise([], nodes=_LONGER_NODES, start=position)
    if found.proven_plies is not None:
        return found.proven_plies > 0
    return found.score >= _NEARLY_SURE and position.walls_left[position.turn.other] <= _FEW_WALLS
