"""Games of the engine against itself, written in shards that each have a seed of their own."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from games.engine import _root
from games.engine._board import PAWN, packed
from games.engine._score import LOGIT, PROVEN
from games.engine._state import UNLIMITED, State, forget, new_state, set_game
from games.engine._weights import Weights
from games.rules import WALLS_PER_SIDE, Position
from games.training._files import save_arrays
from games.training._workers import run_workers

SHARD_GAMES = 25
# `target` is the mover's chance of a win, and `best` the searched move; NaN if there was no search.
PLY = np.dtype([("ply", "u1"), ("move", "u1"), ("best", "u1"), ("score", "i2"), ("target", "f4")])

_MAX_PLIES = 160
_RANDOM_MOVE_RATE = 0.03
_UNEQUAL_START_RATE = 0.15
# How much of a position's target comes from later in the game, not from its own search.
_HINDSIGHT = 0.75


@dataclass(frozen=True)
class SelfPlay:
    folder: Path
    weights: Weights
    games: int
    nodes: int
    seed: int

    def run(self, workers: int, deadline: float) -> bool:
        """Write the missing shards, starting none after the deadline. Say if all are there."""
        shards = range(-(-self.games // SHARD_GAMES))
        missing = [shard for shard in shards if not self._path(shard).exists()]
        total, done = len(shards) * SHARD_GAMES, (len(shards) - len(missing)) * SHARD_GAMES
        bar = tqdm(desc="Self-play", unit="game", total=total, initial=done, disable=None)

        def work(_: int) -> None:
            state = new_state(self.weights)
            while time.monotonic() < deadline:
                try:
                    shard = missing.pop(0)
                except IndexError:
                    return
                self._write_shard(state, shard)
                bar.update(SHARD_GAMES)

        with bar:
            run_workers(work, workers, missing)
        return all(self._path(shard).exists() for shard in shards)

    def _path(self, shard: int) -> Path:
        return self.folder / f"games-{self.seed}-{shard:05}.npz"

    def _write_shard(self, state: State, shard: int) -> None:
        random = np.random.default_rng([self.seed, shard])
        starts = [choose_start(random) for _ in range(SHARD_GAMES)]
        games = [play_game(state, start, self.nodes, random) for start in starts]
        arrays = {"starts": [packed(start) for start in starts], "plies": np.concatenate(games)}
        save_arrays(self._path(shard), arrays)


def choose_start(random: np.random.Generator) -> Position:
    """Mostly the usual start. Otherwise the hands differ, and the pawns may stand anywhere."""
    if random.random() >= _UNEQUAL_START_RATE:
        return Position()
    fewer, more = sorted(int(walls) for walls in random.integers(0, WALLS_PER_SIDE + 1, 2))
    more = max(more, int(random.integers(1, WALLS_PER_SIDE + 1)))
    # The side with fewer walls mostly gets a head start, so that many of these games are close.
    ahead = min(int(random.integers(0, more - fewer + 2)), 5), int(random.choice([0, 0, 0, 1]))
    files = (4, 4) if random.random() < 0.5 else random.integers(0, 9, 2)
    blue, orange = random.permutation([(fewer, ahead[0]), (more, ahead[1])]).tolist()
    pawns = 9 * blue[1] + int(files[0]), 9 * (8 - orange[1]) + int(files[1])
    return Position(pawns, (blue[0], orange[0]))


def play_game(state: State, start: Position, nodes: int, random: np.random.Generator) -> Any:
    """One game, up to where its end is proven."""
    forget(state, 1 << 15)
    set_game(state, start, [])
    plies = np.zeros(_MAX_PLIES, PLY)
    plies["ply"], plies["target"] = np.arange(_MAX_PLIES), np.nan
    opening, score = random.choice([0, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 8]), 0
    if start != Position():
        # A pawn with a head start must not wander home.
        opening = min(opening, 2)
    for ply in range(_MAX_PLIES):
        state["game_length"], row = ply, plies[ply]
        if ply >= opening:
            # Once a game is decided there is little to learn from it.
            row["best"], score = _search(state, nodes // (4 if abs(score) > 1000 else 1), random)
            row["score"], row["target"] = score, _chance(score)
        wanders = ply < opening or (abs(score) < 600 and random.random() < _RANDOM_MOVE_RATE)
        row["move"] = state["line"][ply] = _random_move(state, random) if wanders else row["best"]
        if abs(score) >= PROVEN:
            break
    return _with_hindsight(plies[: ply + 1])


def _search(state: State, nodes: int, random: np.random.Generator) -> tuple[int, int]:
    # The noise lets moves that the policy dislikes be searched now and then, and so be learned.
    state["logit_noise"] = 40 * random.gumbel(size=256)
    state["score_noise"] = random.integers(0, 24 if state["game_length"] < 16 else 6, 256)
    _root.think(state, nodes, UNLIMITED)
    return int(state["best_move"]), int(state["best_score"])


def _random_move(state: State, random: np.random.Generator) -> int:
    moves = state["tried"][0, : _root.legal_moves(state)]
    walls = moves[moves < PAWN]
    return int(
        random.choice(walls if len(walls) and random.random() < 0.5 else moves[moves >= PAWN])
    )


def _chance(score: int) -> float:
    return float(score > 0) if abs(score) >= PROVEN else float(1 / (1 + np.exp(-score / LOGIT)))


def _with_hindsight(plies: Any) -> Any:
    """Blend each target with those after it, but never across a random move."""
    targets, blends = (
        plies["target"],
        (plies["move"] == plies["best"]) & (abs(plies["score"]) < PROVEN),
    )
    for ply in range(len(plies) - 2, -1, -1):
        if blends[ply]:
            targets[ply] += _HINDSIGHT * (1 - targets[ply + 1] - targets[ply])
    return plies
