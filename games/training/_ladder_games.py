"""Games between the scripted players and Master, at given odds."""

import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tqdm import tqdm

from games.engine._state import VARIETY
from games.engine.master import Master
from games.ladder import start_with_odds
from games.rules import Position, Side
from games.training._players import Limit, Variant, make_variant
from games.training._workers import run_workers
from games.training.scripted import PLAYERS, Player, shortest_steps

_FEWEST_GAMES = 4
_DRAWN_AT = 200


class Odds(NamedTuple):
    master_walls: int
    head_start: int

    def __str__(self) -> str:
        return f"{self.master_walls}+{self.head_start}"


class Game(NamedTuple):
    """The scripted player's points, and how Master used its pawn and its walls."""

    points: float
    steps: int
    onward_steps: int
    walls_left: int


Results = dict[tuple[Odds, str], list[Game]]


def site_master(nodes: int, settings: Sequence[str] = ()) -> Variant:
    """Master as it plays on the site, but with nodes for a clock, so that load changes nothing."""
    description = ["shipped", "paced=1", "sporting=1", f"variety={VARIETY}", *settings]
    return make_variant(",".join(description), Limit("nodes", nodes))


def play_game(player: Player, master: Variant, odds: Odds, chance: random.Random) -> Game:
    start = start_with_odds(*odds)
    position, onward = start or Position(), []
    moves: list[str] = []
    master.new_game()
    while position.winner is None and position.ply < _DRAWN_AT:
        if position.turn is Side.BLUE:
            move = player.choose(moves, start, position)
        else:
            move = master.choose(moves, start, seed=chance.getrandbits(32))
            if move in position.pawn_moves():
                onward.append(move in shortest_steps(position))
        position = position.play(move)
        moves.append(move)
    points = {Side.BLUE: 1.0, Side.ORANGE: 0.0, None: 0.5}[position.winner]
    return Game(points, len(onward), sum(onward), position.walls_left[Side.ORANGE])


@dataclass(frozen=True)
class LadderBench:
    """Each game has a seed of its own, so neither the workers nor the other pairings change it."""

    odds: Sequence[Odds]
    players: Sequence[str]
    games: int
    nodes: int
    seed: int
    settings: Sequence[str] = ()

    def run(self, workers: int) -> Results:
        pairings = list(product(self.odds, self.players))
        results: Results = {pairing: [] for pairing in pairings}
        waiting, lock = list(range(len(pairings))), threading.Lock()
        bar = tqdm(desc="Ladder", unit="pairing", total=len(pairings), disable=None)

        def take_pairing() -> tuple[Odds, str] | None:
            with lock:
                return pairings[waiting.pop(0)] if waiting else None

        def work(_: int) -> None:
            master, helper = site_master(self.nodes, self.settings), Master()
            while pairing := take_pairing():
                results[pairing] = self._play(*pairing, master, helper)
                bar.update()

        with bar:
            run_workers(work, workers, waiting)
        return results

    def _play(self, odds: Odds, name: str, master: Variant, helper: Master) -> list[Game]:
        games: list[Game] = []
        for number in range(self.games):
            # A pairing whose first games all end alike says little more if it goes on.
            if (
                number == max(self.games // 5, _FEWEST_GAMES)
                and len({game.points for game in games}) == 1
            ):
                break
            chance = random.Random(f"{self.seed} {odds} {name} {number}")
            games.append(play_game(PLAYERS[name](chance, helper), master, odds, chance))
        return games
