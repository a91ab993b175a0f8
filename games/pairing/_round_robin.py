"""A round of all-play-all. It follows the Berger tables unless a late joiner has changed them."""

from collections import Counter
from itertools import chain, combinations

from games.pairing._history import BYE, Pair, Question, histories
from games.pairing._matching import best_matching


def round_robin_length(question: Question) -> int:
    """The rounds that have been paired, and at least as many more as those present need."""
    games_left = Counter(chain(*_still_to_play(question)[1]))
    return len(question.rounds) + max(games_left.values(), default=0)


def pair_round_robin(question: Question) -> list[Pair]:
    """The next round for those present, byes last. Empty if they have no game left."""
    entrants, length = question.entrants, _length(question)
    spare_rounds, unmet = _still_to_play(question)
    games_left = Counter(chain(*unmet))
    due = [pair for pair in unmet if _round_of(*pair, length) == len(question.rounds)]
    if due and _has_kept_to_tables(question):
        matched = due
    else:
        matched = best_matching({(a, b): games_left[a] + games_left[b] for a, b in unmet})
    if not matched:
        return []
    seated = [(a, b) if _is_first_blue(a, b, length) else (b, a) for a, b in matched]
    idle = sorted(spare_rounds.keys() - chain(*matched))
    byes = [Pair(entrants[seat], None, BYE) for seat in idle if spare_rounds[seat] > 0]
    return [Pair(entrants[blue], entrants[orange]) for blue, orange in seated] + byes


def _length(question: Question) -> int:
    return len(question.entrants) - 1 + len(question.entrants) % 2


def _has_kept_to_tables(question: Question) -> bool:
    seat, length = question.entrants.index, _length(question)
    return all(
        _round_of(min(seat(blue), seat(orange)), max(seat(blue), seat(orange)), length) == number
        for number, pairs in enumerate(question.rounds)
        for blue, orange, _result in pairs
        if orange is not None
    )


def _still_to_play(question: Question) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """By seats: how many of the tables' rounds each has left over for byes, and who is to meet.

    A game against an absentee is dropped once its round has passed or, off the tables, once a bye
    has stood in for it. No other game is dropped.
    """
    past, entrants = histories(question.rounds), question.entrants
    seats = [seat for seat, player in enumerate(entrants) if player in question.present]
    unmet = [
        (a, b) for a, b in combinations(seats, 2) if entrants[b] not in past[entrants[a]].scores
    ]
    games_left, spare = Counter(chain(*unmet)), {}
    for seat in seats:
        history = past[entrants[seat]]
        spare[seat] = _length(question) - len(history.scores) - history.byes - games_left[seat]
    is_on_tables = _has_kept_to_tables(question)
    for pair in list(unmet):
        hosts = [a for a, b in (pair, pair[::-1]) if entrants[b] in question.absentees]
        is_past = _round_of(*pair, _length(question)) < len(question.rounds)
        if any(is_past if is_on_tables else spare[host] < 0 for host in hosts):
            unmet.remove(pair)
            spare.update({seat: spare[seat] + 1 for seat in pair})
    return spare, unmet


def _round_of(a: int, b: int, length: int) -> int:
    """Counted from 0, for seats a < b. The last seat meets whoever would meet themselves."""
    return (2 * a if b == length else a + b) % length


def _is_first_blue(a: int, b: int, length: int) -> bool:
    return 2 * a < length if b == length else (a + b) % 2 == 1
