"""A match between two versions of the engine, on paired openings."""

import math
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass

from tqdm import tqdm

from games.rules import MoveError, Position, Side, parse_move
from games.training._players import Limit, Player, PlayerError, make_player
from games.training._statistics import Tally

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


def play_game(blue: Player, orange: Player, start: list[str]) -> float:
    """Blue's points, with the rules as referee."""
    moves, position, players = list(start), Position.after(start), (blue, orange)
    for player in players:
        player.new_game()
    while position.winner is None and position.ply < _DRAWN_AT:
        move = players[position.turn].choose(moves)
        try:
            position = position.play(move)
        except MoveError as error:
            raise PlayerError(f"After {' '.join(moves)} an engine played {error}") from error
        moves.append(parse_move(move))
    return {Side.BLUE: 1.0, Side.ORANGE: 0.0, None: 0.5}[position.winner]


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
        finished: dict[int, tuple[float, float]] = {}
        bar = tqdm(desc="Match", unit="pair", total=self.pairs, disable=None)

        def take_pair() -> int | None:
            with lock:
                # Pairs count in their own order, so the number of workers changes no result.
                while len(tally.pairs) in finished and not self._is_decided(tally):
                    tally.pairs.append(finished[len(tally.pairs)])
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
                    start = opening(self.seed, pair)
                    as_blue = play_game(first, second, start)
                    finished[pair] = as_blue, 1 - play_game(second, first, start)

        with bar, ThreadPoolExecutor(workers) as pool:
            try:
                list(pool.map(work, range(workers)))
            finally:
                waiting.clear()
        return tally

    def _is_decided(self, tally: Tally) -> bool:
        return self.gain is not None and tally.verdict(self.gain) is not None
