"""Fits the review's curve from score to winning chance, on the results of self-play."""

import json
import math
import random
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from games.analysis import FIRST_PASS_NODES
from games.analysis.chances import Curve, win_chance
from games.engine.master import Master
from games.training._match import opening

_SAMPLES_PER_GAME = 4
_MAX_PLIES = 160
_BENDS = (1, 1.5, 2, 2.5, 3, 4, 6, 10, 100)
_BANDS = ((50, 60), (60, 70), (70, 80), (80, 90), (90, 100))

# The review's score for the side to move, and that side's points at the end of the game.
Sample = tuple[int, float]


@dataclass(frozen=True)
class Calibration:
    output: Path
    games: int
    nodes: int
    seed: int

    def run(self, workers: int, deadline: float) -> Iterator[str]:
        """Fit the games that began before the deadline, write the file, and give the report."""
        games = self._play_all(workers, deadline)
        halves = [[sample for game in games[half::2] for sample in game] for half in (0, 1)]
        if not all(halves):
            raise ValueError("Too few games were played to fit anything.")
        curve = fit_curve(halves[0] + halves[1])
        made = {"games": len(games), "nodes": self.nodes, "seed": self.seed}
        self.output.write_text(json.dumps(curve._asdict() | made) + "\n")
        source = f"{sum(map(len, halves))} positions of {len(games)} games"
        yield f"Scale {curve.scale}, bend {curve.bend}, from {source}."
        yield from reliability(halves)
        yield f"Written to {self.output}."

    def _play_all(self, workers: int, deadline: float) -> list[list[Sample]]:
        own = threading.local()

        def play(number: int) -> list[Sample] | None:
            if time.monotonic() >= deadline:
                return None
            own.master = getattr(own, "master", None) or Master()
            return self._play(own.master, number)

        with ThreadPoolExecutor(workers) as pool:
            played = pool.map(play, range(self.games))
            bar = tqdm(played, desc="Self-play", unit="game", total=self.games, disable=None)
            return [game for game in bar if game is not None]

    def _play(self, master: Master, number: int) -> list[Sample]:
        """A game ends at its first proof. A proven position needs no curve, so none is sampled."""
        moves, blue_points = opening(self.seed, number), 0.5
        first = len(moves)
        while len(moves) < _MAX_PLIES:
            found = master.search(moves, nodes=self.nodes)
            if found.proven_plies is not None:
                blue_points = float((found.proven_plies > 0) == (len(moves) % 2 == 0))
                break
            moves.append(found.move)
        plies, samples = range(first, len(moves)), []
        dice = random.Random(f"{self.seed} {number} samples")
        for ply in dice.sample(plies, min(_SAMPLES_PER_GAME, len(plies))):
            found = master.appraise(moves[:ply], nodes=FIRST_PASS_NODES)
            if found.proven_plies is None:
                samples.append((found.score, 1 - blue_points if ply % 2 else blue_points))
        return samples


def fit_curve(samples: Sequence[Sample]) -> Curve:
    """The curve under which the results are likeliest. Its scale is right to about a percent."""
    scores, points = np.array(samples, dtype=float).T

    def surprise(curve: Curve) -> float:
        logits = curve.bend * np.arcsinh(scores / curve.scale / curve.bend)
        return float((np.logaddexp(0, logits) - points * logits).sum())

    scales = [round(scale) for scale in np.geomspace(50, 5000, 250)]
    return min((Curve(scale, bend) for scale in scales for bend in _BENDS), key=surprise)


def reliability(halves: Sequence[Sequence[Sample]]) -> Iterator[str]:
    """A Markdown table, in which each half of the games is predicted by a fit to the other."""
    cases = []
    for tested, fitted in (halves, halves[::-1]):
        curve = fit_curve(fitted)
        for score, points in tested:
            cases.append((win_chance(abs(score), curve), points if score >= 0 else 1 - points))
    yield "| Favourite's chance | Positions | Predicted | Won |"
    yield "|---|---|---|---|"
    for low, high in _BANDS:
        band = [case for case in cases if low <= min(math.floor(100 * case[0]), 99) < high]
        if band:
            predicted, won = map(fmean, zip(*band, strict=True))
            yield f"| {low} to {high}% | {len(band)} | {predicted:.0%} | {won:.0%} |"
    brier = fmean((chance - points) ** 2 for chance, points in cases)
    yield f"Brier score {brier:.3f}; always saying 50% scores 0.25."
