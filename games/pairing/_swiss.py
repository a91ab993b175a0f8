"""A Swiss round, as a weighted matching. docs/developing/tournaments.md gives the order of aims."""

from collections.abc import Sequence

from games.pairing._history import BYE, History, Pair, Rounds, histories
from games.pairing._matching import best_matching

_MOST_OF_ONE_COLOUR = 2
# Each aim outweighs the next one summed over all the boards of a round.
_SCORE_WEIGHT = 10**4
_BYE_WEIGHT = 10**10
_NEWCOMERS_BYE_WEIGHT = 10**13
# Matching takes time in proportion to players times candidate pairs. A small field has every pair
# as a candidate. In a large one, a player's candidates are at first their neighbours in the table.
_SMALL_FIELD = 64
_NEIGHBOURS = 10


def pair_swiss(players: Sequence[int], rounds: Rounds) -> list[Pair]:
    """The next round, with the leaders first and any bye last. Empty if no pairing exists.

    The order of `players` settles what the scores and the colours leave open.
    """
    past = histories(rounds)
    ranked = sorted(players, key=lambda player: -past[player].points)
    if len(ranked) < 2:
        return []
    table = [past[player] for player in ranked]
    reach = len(ranked) if len(ranked) <= _SMALL_FIELD else _NEIGHBOURS
    while 2 * len(matched := best_matching(_weights(ranked, table, reach))) < len(ranked):
        if reach >= len(ranked):
            return []
        reach *= 3
    pairs = []
    for a, b in sorted(matched, key=lambda places: places[1] == len(ranked)):
        if b == len(ranked):
            pairs.append(Pair(ranked[a], None, BYE))
        elif _colour_cost(table[a], table[b]) <= _colour_cost(table[b], table[a]):
            pairs.append(Pair(ranked[a], ranked[b]))
        else:
            pairs.append(Pair(ranked[b], ranked[a]))
    return pairs


def _weights(ranked: list[int], table: list[History], reach: int) -> dict[tuple[int, int], int]:
    """By places in the table. The place after the last stands for the bye."""
    weights = {}
    for a, higher in enumerate(table):
        unmet = [b for b in range(a + 1, len(table)) if ranked[b] not in higher.scores]
        for b in [b for b in unmet if not _need_one_colour(higher, table[b])][:reach]:
            gap = round(2 * (higher.points - table[b].points))
            colours = min(_colour_cost(higher, table[b]), _colour_cost(table[b], higher))
            weights[a, b] = -(_SCORE_WEIGHT * gap**2 + colours)
    if len(table) % 2:
        fewest = min(each.byes for each in table)
        for a, each in enumerate(table):
            if each.byes == fewest:
                weights[a, len(table)] = -_bye_cost(each)
    return weights


def _need_one_colour(a: History, b: History) -> bool:
    return abs(sum(a.colours) + sum(b.colours)) == 2 * _MOST_OF_ONE_COLOUR


def _colour_cost(blue: History, orange: History) -> int:
    """Balance comes first, and then a change from the last game's colour."""
    imbalance = (sum(blue.colours) + 1) ** 2 + (sum(orange.colours) - 1) ** 2
    return imbalance + (blue.colours[-1:] == [1]) + (orange.colours[-1:] == [-1])


def _bye_cost(player: History) -> int:
    """It goes to the lowest score, but someone who has just joined has come for a game."""
    return _BYE_WEIGHT * round(2 * player.points) + _NEWCOMERS_BYE_WEIGHT * (not player.scores)
