"""Fallible players of rising skill, who stand in for people. A seed fixes all that they do.

Make a player afresh for each game: `PLAYERS["greedy"](random.Random(1), master)`. Those that search
empty the table of the `Master` that they are given, so it should not be their opponent's.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from games.analysis import routes
from games.engine.master import Master
from games.rules import Position


class Player(Protocol):
    def choose(self, moves: Sequence[str], start: Position | None, position: Position) -> str:
        """A legal move in `position`, which is where `moves` lead from `start`."""


def shortest_steps(position: Position) -> list[str]:
    """The pawn moves that leave the shortest way home."""
    left = {
        move: routes.steps(position.play(move), position.turn) for move in position.pawn_moves()
    }
    return [move for move in left if left[move] == min(left.values())]


def loses_race(position: Position) -> bool:
    """Whether the side to move comes second if both pawns just run. Jumps count."""
    side = position.turn
    while not position.is_over:
        position = position.play(shortest_steps(position)[0])
    return position.winner is not side


def _is_behind(position: Position) -> bool:
    return routes.steps(position, position.turn) > routes.steps(position, position.turn.other)


def best_walls(position: Position) -> list[str]:
    """The walls that add most to the rival's route, less what they add to the mover's own."""
    gains = routes.wall_gains(position)
    most = max([1, *gains.values()])
    return [wall for wall in gains if gains[wall] == most]


class Runner:
    """Takes a shortest way home, and never places a wall."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def choose(self, moves: Sequence[str], start: Position | None, position: Position) -> str:
        return self._chance.choice(shortest_steps(position))


class Dabbler:
    """Runs, and now and then places any wall in the rival's way, even one that is in its own."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance

    def choose(self, moves: Sequence[str], start: Position | None, position: Position) -> str:
        effects = routes.wall_effects(position) if self._chance.random() < 0.3 else {}
        walls = [wall for wall, added in effects.items() if added[position.turn.other]]
        return self._chance.choice(walls or shortest_steps(position))


class Waller:
    """Runs while that wins the race, and otherwise places the best-looking of `walls` walls.

    Unless it `foresees_jumps`, it only counts the steps, and so is late with its first wall.
    """

    def __init__(self, chance: random.Random, walls: int, foresees_jumps: bool = True) -> None:
        self._chance, self._walls = chance, walls
        self._is_losing = loses_race if foresees_jumps else _is_behind
        # Nobody counts the race at the very start.
        self._opening_steps = chance.randint(1, 3)

    def choose(self, moves: Sequence[str], start: Position | None, position: Position) -> str:
        is_alert = self._walls > 0 and len(moves) // 2 >= self._opening_steps
        if is_alert and self._is_losing(position) and (walls := best_walls(position)):
            self._walls -= 1
            return self._chance.choice(walls)
        return self._chance.choice(shortest_steps(position))


class Searcher:
    """Master under a small node limit. A share of its moves are slips, made without a search."""

    def __init__(self, chance: random.Random, master: Master, nodes: int, slips: float) -> None:
        self._chance, self._master, self._nodes, self._slips = chance, master, nodes, slips

    def choose(self, moves: Sequence[str], start: Position | None, position: Position) -> str:
        chance = self._chance
        if chance.random() < self._slips:
            # A person's slip is a natural move at the wrong time, and seldom a senseless one.
            walls = best_walls(position) if chance.random() < 1 / 3 else []
            return chance.choice(walls or shortest_steps(position))
        # One limit would always give one move.
        nodes = chance.randint(self._nodes // 2, self._nodes * 3 // 2)
        return self._master.search(moves, start=start, nodes=nodes).move


# In order of skill.
PLAYERS: dict[str, Callable[[random.Random, Master], Player]] = {
    "runner": lambda chance, _: Runner(chance),
    "late-wall": lambda chance, _: Waller(chance, walls=1, foresees_jumps=False),
    "dabbler": lambda chance, _: Dabbler(chance),
    "one-wall": lambda chance, _: Waller(chance, walls=1),
    "three-wall": lambda chance, _: Waller(chance, walls=3),
    "learner": partial(Searcher, nodes=10, slips=0.85),
    "novice": partial(Searcher, nodes=10, slips=0.6),
    "greedy": lambda chance, _: Waller(chance, walls=10),
    "casual": partial(Searcher, nodes=20, slips=0.35),
    "regular": partial(Searcher, nodes=50, slips=0.2),
    "club": partial(Searcher, nodes=250, slips=0.1),
    "strong": partial(Searcher, nodes=1500, slips=0.04),
    "expert": partial(Searcher, nodes=15_000, slips=0.01),
    "champion": partial(Searcher, nodes=120_000, slips=0),
}
