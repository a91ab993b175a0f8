"""Pairing a round by either system."""

from typing import NamedTuple

from games.pairing._history import Pair, Rounds
from games.pairing._round_robin import pair_round_robin
from games.pairing._swiss import pair_swiss


class Question(NamedTuple):
    """All that a round's pairing depends on."""

    is_swiss: bool
    entrants: list[int]
    present: list[int]
    rounds: Rounds


def pair_round(question: Question) -> list[Pair]:
    if question.is_swiss:
        return pair_swiss(question.present, question.rounds)
    return pair_round_robin(question.entrants, question.present, question.rounds)
