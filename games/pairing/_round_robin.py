"""A round of all-play-all. It follows the Berger tables until someone comes late or stays away."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, combinations

from games.pairing._history import BYE, Pair, Rounds, histories
from games.pairing._matching import best_matching

# More than the tables' bonus summed over a round.
_GAMES_LEFT_WEIGHT = 100


def round_robin_length(entrants: Sequence[int], present: Collection[int], rounds: Rounds) -> int:
    """The rounds of the tables, or more while a late joiner has games to catch up on."""
    games_left = Counter(chain(*_still_to_play(entrants, present, rounds)[1]))
    return max(_length(entrants), len(rounds) + max(games_left.values(), default=0))


def pair_round_robin(
    entrants: Sequence[int], present: Collection[int], rounds: Rounds
) -> list[Pair]:
    """The next round for those present, byes last. Empty if they have no game left.

    Nobody can score in more rounds than the tables have. So a bye stands in for a game against
    someone who is away, and that game is not played later.
    """
    length = _length(entrants)
    turns_left, unmet = _still_to_play(entrants, present, rounds)
    games_left = Counter(chain(*unmet))
    matched = best_matching(
        {
            (a, b): _GAMES_LEFT_WEIGHT * (games_left[a] + games_left[b])
            + (_round_of(a, b, length) == len(rounds) % length)
            for a, b in unmet
        }
    )
    if not matched:
        return []
    pairs = []
    for a, b in matched:
        blue, orange = (a, b) if _is_first_blue(a, b, length) else (b, a)
        pairs.append(Pair(entrants[blue], entrants[orange]))
    idle = sorted(turns_left.keys() - chain(*matched))
    spared = [seat for seat in idle if games_left[seat] < turns_left[seat]]
    return pairs + [Pair(entrants[seat], None, BYE) for seat in spared]


def _length(entrants: Sequence[int]) -> int:
    return len(entrants) - 1 + len(entrants) % 2


def _still_to_play(
    entrants: Sequence[int], present: Collection[int], rounds: Rounds
) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """By seats: in how many more rounds each may score, and the pairs that have yet to meet."""
    past = histories(rounds)
    turns_left = {
        seat: left
        for seat, player in enumerate(entrants)
        if player in present
        and (left := _length(entrants) - len(past[player].scores) - past[player].byes) > 0
    }
    pairs = combinations(turns_left, 2)
    return turns_left, [(a, b) for a, b in pairs if entrants[b] not in past[entrants[a]].scores]


def _round_of(a: int, b: int, length: int) -> int:
    """Counted from 0, for seats a < b. The last seat meets whoever would meet themselves."""
    return (2 * a if b == length else a + b) % length


def _is_first_blue(a: int, b: int, length: int) -> bool:
    return 2 * a < length if b == length else (a + b) % 2 == 1
