"""One Elo scale for players and odds: a player scores 50% at odds of its own rating."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

_ELO_PER_LOGIT = 400 / math.log(10)
# A weak prior, in Elo. It keeps the rating of a player who never wins finite.
_PRIOR_DEVIATION = 2000
_NEWTON_STEPS = 100


class Estimate(NamedTuple):
    """The 95% interval is `elo` plus or minus `margin`."""

    elo: float
    margin: float

    def __str__(self) -> str:
        return f"{self.elo:+.0f} ± {self.margin:.0f}"


class Ratings:
    """A logistic fit to the points of each game, which are listed by the odds and the player."""

    def __init__(self, points: Mapping[tuple[Hashable, Hashable], Sequence[float]]) -> None:
        self._names = list(dict.fromkeys(name for pairing in points for name in pairing))
        design = np.array([self._contrast(player, odds) for odds, player in points])
        games = np.array([len(each) for each in points.values()])
        won = np.array([sum(each) for each in points.values()])
        prior = np.eye(len(self._names)) * (_ELO_PER_LOGIT / _PRIOR_DEVIATION) ** 2
        self._logits = np.zeros(len(self._names))
        for _ in range(_NEWTON_STEPS):
            expected = 1 / (1 + np.exp(-design @ self._logits))
            slope = design.T @ (won - games * expected) - prior @ self._logits
            curvature = design.T * (games * expected * (1 - expected)) @ design + prior
            self._covariance = np.linalg.inv(curvature)
            step = self._covariance @ slope
            # A whole step can overshoot where results are one-sided.
            self._logits += step / max(1, np.abs(step).max())

    def difference(self, first: Hashable, second: Hashable) -> Estimate:
        """How far the first is rated above the second. Either may be a player or odds."""
        contrast = np.array(self._contrast(first, second))
        deviation = math.sqrt(contrast @ self._covariance @ contrast)
        return Estimate(
            _ELO_PER_LOGIT * float(contrast @ self._logits), 1.96 * _ELO_PER_LOGIT * deviation
        )

    def _contrast(self, first: Hashable, second: Hashable) -> list[int]:
        return [(name == first) - (name == second) for name in self._names]
