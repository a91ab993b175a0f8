"""Tunes the search's settings together, by simultaneous perturbation (SPSA).

In each pair of games, every setting is one step up for one side and one step down for the other,
at random. All of them then move a little towards the side that won.
"""

import threading
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from games.engine._state import DEFAULT_SETTINGS
from games.engine._weights import Weights
from games.training._match import opening, play_pair
from games.training._players import Limit, Variant
from games.training._workers import run_workers

# A step should be large enough to cost a few Elo when the setting is already right.
STEPS = {
    "logit_reduction": 3,
    "rank_reduction": 3,
    "prune_slack": 8,
    "pv_discount": 6,
    "futility_base": 30,
    "futility_per_ply": 18,
    "null_reduction": 14,
    "null_margin": 30,
    "history_weight": 12,
    "reply_weight": 12,
    "depth_growth": 8,
    "deficit_reduction": 8,
    "unarmed_discount": 3,
    "step_discount": 3,
    "base_reduction": 6,
    "no_move_reduction": 8,
    "aspiration": 16,
    "table_trust": 6,
    "favourite_extension": 3,
    "razor_base": 90,
    "razor_per_ply": 50,
    "wall_correction": 5,
    "route_correction": 5,
}
# The share of its step that a setting moves for a pair won outright, at the start.
_RATE = 0.06


@dataclass(frozen=True)
class Tuning:
    weights: Weights
    nodes: int
    pairs: int
    seed: int

    def run(self, workers: int, deadline: float) -> dict[str, int]:
        steps = np.array(list(STEPS.values()))
        values = np.array([DEFAULT_SETTINGS[name] for name in STEPS], float)
        waiting, lock = list(range(self.pairs)), threading.Lock()
        bar = tqdm(desc="Tuning", unit="pair", total=self.pairs, disable=None)

        def work(_: int) -> None:
            up, down = (Variant(self.weights, {}, Limit("nodes", self.nodes)) for _ in range(2))
            while time.monotonic() < deadline:
                with lock:
                    if not waiting:
                        return
                    pair = waiting.pop(0)
                random = np.random.default_rng([self.seed, pair])
                change, centre = steps * random.choice([-1, 1], len(steps)), values.copy()
                # Rounding at random lets a setting drift between two whole numbers.
                centre += random.random(len(steps)) - 0.5
                up.adjust(_named(centre + change))
                down.adjust(_named(centre - change))
                lead = sum(play_pair(up, down, opening(self.seed, pair)).points) - 1
                with lock:
                    values[:] += _RATE * (1 - 0.8 * pair / self.pairs) * lead * change
                    bar.update()

        with bar:
            run_workers(work, workers, waiting)
        return _named(values)


def _named(values: NDArray[np.float64]) -> dict[str, int]:
    named = {name: round(value) for name, value in zip(STEPS, values, strict=True)}
    # A window of no width would never widen.
    return named | {"aspiration": max(named["aspiration"], 1)}
