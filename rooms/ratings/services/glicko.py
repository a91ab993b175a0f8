"""The Glicko-2 system, after Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

MAX_DEVIATION = 350.0
_CENTRE = 1500.0
_SCALE = 173.7178
_TAU = 0.5  # how fast volatility may change
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Strength:
    """`Strength()` is a newcomer's."""

    value: float = _CENTRE
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    def after_idling(self, periods: float) -> "Strength":
        """Less certain for every rating period without a game, but never less than a newcomer."""
        variance = self.deviation**2 + max(0.0, periods) * (self.volatility * _SCALE) ** 2
        return replace(self, deviation=min(MAX_DEVIATION, math.sqrt(variance)))

    def resting_on(self, games: int) -> "Strength":
        """No more certain than that many games can make it. An even game tells the most."""
        information = (_SCALE / MAX_DEVIATION) ** 2 + games / 4
        return replace(self, deviation=max(self.deviation, _SCALE / math.sqrt(information)))

    def periods_until(self, deviation: float) -> float:
        """The idling that brings the deviation up to this; negative if it is higher already."""
        return (deviation**2 - self.deviation**2) / (self.volatility * _SCALE) ** 2

    def after_playing(self, results: Sequence[tuple["Strength", float]]) -> "Strength":
        """The strength after one period's games: each an opponent, and a score of 1, 0.5 or 0."""
        if not results:
            return self.after_idling(1)
        information = surprise = 0.0
        for opponent, score in results:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(weight * (opponent.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        phi = self.deviation / _SCALE
        sigma = _new_volatility(self.volatility, phi**2 + 1 / information, surprise / information)
        variance = 1 / (1 / (phi**2 + sigma**2) + information)
        deviation = min(MAX_DEVIATION, _SCALE * math.sqrt(variance))
        return Strength(self.value + _SCALE * variance * surprise, deviation, sigma)


def _new_volatility(sigma: float, spread: float, delta: float) -> float:
    """The paper's step 5, by the Illinois method. `spread` is its phi squared plus v."""
    start = math.log(sigma**2)

    def f(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - _TAU
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
