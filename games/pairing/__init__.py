"""Pairing a tournament's rounds, and ranking its players. A player is any whole number.

`python -m games.pairing` pairs one round in a process of its own.
"""

from games.pairing._history import NO_POINTS, POINTS, Pair, Question
from games.pairing._round_robin import pair_round_robin, round_robin_length
from games.pairing._standings import Standing, standings
from games.pairing._swiss import pair_swiss

__all__ = [
    "NO_POINTS",
    "POINTS",
    "Pair",
    "Question",
    "Standing",
    "pair_round",
    "pair_swiss",
    "round_robin_length",
    "standings",
]


def pair_round(question: Question) -> list[Pair]:
    """The next round, byes last. Empty if no pairing exists."""
    if question.is_swiss:
        return pair_swiss(question.present, question.rounds)
    return pair_round_robin(question)
