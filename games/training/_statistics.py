"""Elo and the sequential test, for games played in pairs with colours swapped."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

# Wald's bound for error rates of 5% each way.
SPRT_BOUND = math.log(0.95 / 0.05)
_MIN_PAIRS = 16


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / 400))


@dataclass
class Tally:
    """The first player's points, 0, 0.5 or 1, in each game of each pair."""

    pairs: list[tuple[float, float]] = field(default_factory=list)
    _moves: Any = field(default_factory=lambda: np.zeros(2))
    _spent: Any = field(default_factory=lambda: np.zeros(2))

    def add(
        self, points: tuple[float, float], moves: tuple[int, int], spent: tuple[float, float]
    ) -> None:
        self.pairs.append(points)
        self._moves += moves
        self._spent += spent

    def cost(self, unit: str) -> str:
        """What each player spent on a move, on average."""
        first, second = self._spent / self._moves
        return f"{unit} a move {first:.1f} against {second:.1f}: {first / second:.3f} times"

    @property
    def score(self) -> float:
        return sum(map(sum, self.pairs)) / (2 * len(self.pairs))

    @property
    def _variance(self) -> float:
        """Of a pair's mean. One imagined pair at each extreme keeps a short run from giving 0."""
        score = self.score
        means = [0.0, 1.0, *(sum(pair) / 2 for pair in self.pairs)]
        return sum((mean - score) ** 2 for mean in means) / len(means)

    def interval(self) -> tuple[float, float]:
        """The 95% interval of the Elo difference."""
        half = 1.96 * math.sqrt(self._variance / len(self.pairs))
        return elo(self.score - half), elo(self.score + half)

    def log_likelihood_ratio(self, gain: float) -> float:
        """The evidence for a gain of this many Elo against none, in the normal approximation."""
        high = expected_score(gain)
        return len(self.pairs) * (high - 0.5) * (self.score - (high + 0.5) / 2) / self._variance

    def verdict(self, gain: float) -> bool | None:
        """Whether the sequential test accepts the gain; None while it needs more games."""
        if len(self.pairs) < _MIN_PAIRS:
            return None
        ratio = self.log_likelihood_ratio(gain)
        return None if abs(ratio) < SPRT_BOUND else ratio > 0

    def __str__(self) -> str:
        points = [point for pair in self.pairs for point in pair]
        low, high = self.interval()
        return (
            f"games {len(points)}  W-D-L {points.count(1)}-{points.count(0.5)}-{points.count(0)}  "
            f"score {self.score:.1%}  Elo {elo(self.score):+.0f} [{low:+.0f}, {high:+.0f}]"
        )
