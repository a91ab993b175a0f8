"""A match between two versions of the engine, on paired openings."""

import math
import random
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import NamedTuple

from tqdm import tqdm

from games.rules import MoveError, Position, Side, parse_move
from games.training._players import Limit, Player, PlayerError, Variant, make_player
from games.training._statistics import Tally
from games.training._workers import run_workers

_OPENING_PLIES = 4
_DRAWN_AT = 200


def opening(seed: int, pair: int) -> list[str]:
    """Each ply is a random pawn move or a random wall, with equal odds."""
    chance, position, moves = random.Random(f"{seed} {pair}"), Position(), []
    for _ in range(_OPENING_PLIES):
        length = chance.choice((2, 3))
        moves.append(chance.choice([m for m in position.legal_moves() if len(m) == length]))
        position = position.play(moves[-1])
    return moves


class Pair(NamedTuple):
    """The first player's points as Blue and as Orange, and each player's moves and their cost."""

    points: tuple[float, float]
    moves: tuple[int, int]
    spent: tuple[float, float]


def play_pair(first: Player, second: Player, start: list[str]) -> Pair:
    before = first.spent, second.spent
    (as_blue, one), (as_orange, two) = (
        play_game(first, second, start),
        play_game(second, first, start),
    )
    moves = one[0] + two[1], one[1] + two[0]
    return Pair(
        (as_blue, 1 - as_orange), moves, (first.spent - before[0], second.spent - before[1])
    )


def play_game(blue: Player, orange: Player, start: list[str]) -> tuple[float, list[int]]:
    """Blue's points, with the rules as referee, and the number of moves that each side chose.

    Between two variants of this engine, a proof ends the game.
    """
    moves, position, players = list(start), Position.after(start), (blue, orange)
    winner, chosen = None, [0, 0]
    trusted = all(isinstance(player, Variant) for player in players)
    for player in players:
        player.new_game()
    while winner is None and position.ply < _DRAWN_AT:
        side = position.turn
        move = players[side].choose(moves)
        try:
            position = position.play(move)
        except MoveError as error:
            raise PlayerError(f"After {' '.join(moves)} an engine played {error}") from error
        moves.append(parse_move(move))
        chosen[side] += 1
        winner = side if trusted and players[side].has_proved_win else position.winner
    return {Side.BLUE: 1.0, Side.ORANGE: 0.0, None: 0.5}[winner], chosen


@dataclass(frozen=True)
class Match:
    """With a `gain` in Elo, the match ends as soon as the sequential test accepts or rejects it."""

    first: str
    second: str
    limit: Limit
    pairs: int
    seed: int
    gain: float | None = None

    def run(self, workers: int, deadline: float = math.inf) -> Tally:
        tally, waiting, lock = Tally(), list(range(self.pairs)), threading.Lock()
        finished: dict[int, Pair] = {}
        bar = tqdm(desc="Match", unit="pair", total=self.pairs, disable=None)

        def take_pair() -> int | None:
            with lock:
                # Pairs count in their own order, so the number of workers changes no result.
                while len(tally.pairs) in finished and not self._is_decided(tally):
                    tally.add(*finished[len(tally.pairs)])
                    bar.update()
                late = bool(finished) and time.monotonic() >= deadline
                return None if late or not waiting or self._is_decided(tally) else waiting.pop(0)

        def work(_: int) -> None:
            with ExitStack() as stack:
                stack.callback(waiting.clear)
                first, second = (
                    stack.enter_context(closing(make_player(name, self.limit)))
                    for name in (self.first, self.second)
                )
                while (pair := take_pair()) is not None:
                    finished[pair] = play_pair(first, second, opening(self.seed, pair))

        with bar:
            run_workers(work, workers, waiting)
        return tally

    def _is_decided(self, tally: Tally) -> bool:
        return self.gain is not None and tally.verdict(self.gain) is not None
