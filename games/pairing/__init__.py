"""Pairing a tournament's rounds, and ranking its players. A player is any whole number.

`python -m games.pairing` pairs one round in a process of its own.
"""

from games.pairing._history import BYE, NO_POINTS, POINTS, Pair, Rounds
from games.pairing._question import Question, pair_round
from games.pairing._round_robin import pair_round_robin, round_robin_length
from games.pairing._standings import Standing, standings
from games.pairing._swiss import pair_swiss

__all__ = [
    "BYE",
    "NO_POINTS",
    "POINTS",
    "Pair",
    "Question",
    "Rounds",
    "Standing",
    "pair_round",
    "pair_round_robin",
    "pair_swiss",
    "round_robin_length",
    "standings",
]
