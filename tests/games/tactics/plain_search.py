"""Checks tactics by plain minimax on the rules and the exact race table. It guesses nothing.

python -m tests.games.tactics.plain_search --sample 200
"""

import argparse
import random
from collections import Counter
from dataclasses import replace

from tqdm import tqdm

from games.engine._score import WIN
from games.engine.master import Master
from games.rules import Side
from games.tactics import Tactic, shipped_rows


class TooLarge(Exception):
    pass


class PlainSearch:
    """Only the order of the winner's moves is a guess, and that cannot make a false proof."""

    def __init__(self, master, most_positions):
        self._master, self._left = master, most_positions
        self._tables, self._won, self._not_won = {}, {}, {}

    def wins(self, position, side, plies, first=()):
        """Whether `side` wins within so many plies. The line `first` is tried first."""
        if position.is_over:
            return position.winner is side
        key = replace(position, ply=0, first=position.turn), side
        if self._won.get(key, plies + 1) <= plies:
            return True
        if self._not_won.get(key, 0) >= plies:
            return False
        self._left -= 1
        if self._left < 0:
            raise TooLarge
        found = self._search(position, side, plies, first)
        (self._won if found else self._not_won)[key] = plies
        return found

    def _search(self, position, side, plies, first):
        # No move takes more than two steps off a route.
        if steps(position, side) > 2 * ((plies + (position.turn is side)) // 2):
            return False
        if not position.walls_left[side.other]:
            if 0 < self._race(position, side) <= plies:
                return True
            if not position.walls_left[side]:
                return False
        for move, after in _likeliest_first(position, first[:1]):
            rest = first[1:] if (move,) == first[:1] else ()
            if self.wins(after, side, plies - 1, rest) == (position.turn is side):
                return position.turn is side
        return position.turn is not side

    def _race(self, position, side):
        """The plies in which that side wins if no more walls are placed, or else 0."""
        maze = position.horizontal, position.vertical
        if maze not in self._tables:
            self._master.appraise([], nodes=1, start=replace(position, walls_left=(0, 0)))
            self._tables[maze] = self._master._state["race"].copy()
        mover = position.turn
        score = int(self._tables[maze][mover, position.pawns[mover], position.pawns[mover.other]])
        return WIN - abs(score) if score and (score > 0) == (mover is side) else 0


def steps(position, side):
    return len(position.shortest_route(side)) - 1


def _likeliest_first(position, first):
    mover = position.turn
    yield from ((move, position.play(move)) for move in first)

    def by_lead(moves):
        options = [(move, position.play(move)) for move in moves if move not in first]
        return sorted(options, key=lambda it: steps(it[1], mover) - steps(it[1], mover.other))

    best_step, *other_steps = by_lead(position.pawn_moves()) or [None]
    yield from filter(None, [best_step])
    if position.walls_left[mover]:
        yield from by_lead(move for move in position.legal_moves() if len(move) == 3)
    yield from other_steps


def check_win(master, tactic, most_positions):
    """Whether the solution's first move wins within `wins_in` moves."""
    after = tactic.position.play(tactic.solution[0])
    search = PlainSearch(master, most_positions)
    return search.wins(after, Side.BLUE, 2 * tactic.wins_in - 2, tactic.solution[1:])


def check_others(master, tactic, most_positions, plies=120):
    """Whether every other move loses."""
    search = PlainSearch(master, most_positions)
    others = (move for move in tactic.position.legal_moves() if move != tactic.solution[0])
    return all(
        search.wins(tactic.position.play(move), Side.ORANGE, plies, tactic.answers[0][move].line)
        for move in others
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--positions", type=int, default=20_000, help="before a check gives up")
    options, master, tally = parser.parse_args(), Master(), Counter()
    for row in tqdm(random.Random(1).sample(list(shipped_rows()), options.sample), disable=None):
        for check in (check_win, check_others):
            try:
                outcome = (
                    "confirmed"
                    if check(master, Tactic.from_json(row), options.positions)
                    else "WRONG"
                )
            except TooLarge:
                outcome = "too large"
            tally[f"{check.__name__}: {outcome}"] += 1
            if outcome == "WRONG":
                print(row["id"], check.__name__)
    print(dict(sorted(tally.items())))
    raise SystemExit(any("WRONG" in name for name in tally))


if __name__ == "__main__":
    main()
