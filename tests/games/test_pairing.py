"""Pairings against a search of every pairing, and whole tournaments against the promises."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.pairing import (
    POINTS,
    Pair,
    Question,
    _swiss,
    pair_round,
    pair_swiss,
    round_robin_length,
    standings,
)


def played(pairs, rng):
    results = ["1-0"] * 5 + ["0-1"] * 4 + ["1/2-1/2", "0-0"]
    return [pair._replace(result=pair.result or rng.choice(results)) for pair in pairs]


class Counted:
    def __init__(self, rounds):
        self.points, self.byes, self.colours, self.met = Counter(), Counter(), Counter(), Counter()
        for blue, orange, result in (pair for pairs in rounds for pair in pairs):
            self.points.update({blue: POINTS[result][0], orange: POINTS[result][1]})
            if orange is None:
                self.byes[blue] += 1
            else:
                self.colours.update({blue: 1, orange: -1})
                self.met[frozenset((blue, orange))] += 1

    def gaps(self, pairs):
        return sum((self.points[a] - self.points[b]) ** 2 for a, b, *_ in pairs if b is not None)

    def every_pairing(self, players):
        if not players:
            yield []
        for other in players[1:]:
            colours = abs(self.colours[players[0]] + self.colours[other])
            if colours < 4 and not self.met[frozenset((players[0], other))]:
                for rest in self.every_pairing([it for it in players[1:] if it != other]):
                    yield [(players[0], other), *rest]


@pytest.mark.parametrize("count", range(2, 11))
def test_a_swiss_round_is_the_best_of_all_pairings_and_is_empty_only_if_there_is_none(count):
    for seed in range(6):
        rng, rounds = random.Random(seed), []
        while True:
            present = [it for it in range(count) if seed < 3 or rng.random() < 0.85]
            before, pairs = Counted(rounds), pair_swiss(present, rounds)
            fewest = min((before.byes[it] for it in present), default=0)
            may_rest = [it for it in present if before.byes[it] == fewest]
            options = {
                rests: list(before.every_pairing([it for it in present if it != rests]))
                for rests in (may_rest if len(present) % 2 else [None])
            }
            assert bool(pairs) == (len(present) > 1 and any(options.values()))
            if not pairs:
                break
            assert sorted(it for pair in pairs for it in pair[:2] if it is not None) == present
            rests = pairs[-1].blue if len(present) % 2 else None
            assert before.gaps(pairs) == min(map(before.gaps, options[rests]))
            if rests is not None and seed < 3 and len(rounds) > 1:
                lowest = min(before.points[it] for it, found in options.items() if found)
                assert before.points[rests] == lowest
            rounds.append(played(pairs, rng))
            after = Counted(rounds)
            assert max(after.met.values()) == 1
            assert max(map(abs, after.colours.values())) <= 2


def test_a_large_field_is_matched_as_nearly_as_with_every_pair_a_candidate(monkeypatch):
    rng, rounds = random.Random(1), []
    for _round in range(7):
        pairs = pair_swiss(range(67), rounds)
        with monkeypatch.context() as patch:
            patch.setattr(_swiss, "_SMALL_FIELD", 1000)
            assert Counted(rounds).gaps(pairs) == Counted(rounds).gaps(
                pair_swiss(range(67), rounds)
            )
        rounds.append(played(pairs, rng))
    assert list(Counted(rounds).byes.values()) == [1] * 7


def test_the_candidates_are_widened_until_a_pairing_is_found(monkeypatch):
    monkeypatch.setattr(_swiss, "_SMALL_FIELD", 0)
    monkeypatch.setattr(_swiss, "_NEIGHBOURS", 1)
    rounds = [[Pair(2, 3, "0-0")], [Pair(3, 1, "0-0")]]
    assert {frozenset(it[:2]) for it in pair_swiss([0, 1, 2, 3], rounds)} == {
        frozenset((0, 3)),
        frozenset((1, 2)),
    }


def test_colours_alternate_where_they_can():
    first = [Pair(0, 1, "1/2-1/2"), Pair(2, 3, "1/2-1/2")]
    assert sorted(pair_swiss(range(4), [first])) == [Pair(1, 2), Pair(3, 0)]


def test_a_late_joiner_gets_a_game_and_not_the_bye():
    first = [Pair(0, 1, "1/2-1/2"), Pair(2, 3, "1/2-1/2")]
    assert pair_swiss(range(5), [first])[-1].blue != 4


def round_robin(entrants_in, present_in=None):
    rng, rounds, absentees = random.Random(1), [], set()
    while True:
        entrants = list(entrants_in(len(rounds)))
        present = present_in(len(rounds)) if present_in else entrants
        question = Question(False, entrants, present, rounds, absentees)
        pairs = pair_round(question)
        assert bool(pairs) == (round_robin_length(question) > len(rounds))
        if not pairs:
            return rounds, Counted(rounds)
        absentees |= {*entrants} - {*present}
        rounds.append(played(pairs, rng))


@pytest.mark.parametrize("count", range(2, 17))
def test_in_a_round_robin_everyone_meets_everyone_once_in_the_fewest_rounds(count):
    rounds, counted = round_robin(lambda _round: range(count))
    assert len(rounds) == count - 1 + count % 2
    assert counted.met == dict.fromkeys(map(frozenset, combinations(range(count), 2)), 1)
    assert counted.byes == dict.fromkeys(range(count), 1) if count % 2 else not counted.byes
    assert max(map(abs, counted.colours.values())) <= 1
    for number in range(1, len(rounds)):
        assert max(map(abs, Counted(rounds[:number]).colours.values())) <= 2


@pytest.mark.parametrize("missed", range(5))
def test_the_opponent_of_someone_who_sits_out_has_a_bye_instead_of_that_game(missed):
    rounds, counted = round_robin(lambda _round: range(6), lambda n: range(6 - (n == missed)))
    assert (len(rounds), counted.byes.total(), counted.met.total()) == (5, 1, 14)


@pytest.mark.parametrize("count", range(3, 10))
@pytest.mark.parametrize("missed", [1, 2])
def test_a_late_joiner_of_a_round_robin_meets_everyone(count, missed):
    _rounds, counted = round_robin(lambda number: range(count + (number >= missed)))
    assert counted.met == dict.fromkeys(map(frozenset, combinations(range(count + 1), 2)), 1)
    assert set(counted.byes.values()) == {1}


@pytest.mark.parametrize("count", range(4, 9))
def test_those_who_stay_all_meet_whoever_comes_and_goes(count):
    for leaver in range(count):
        stayers = [it for it in range(count + 1) if it != leaver]
        _rounds, counted = round_robin(
            lambda number: range(count + (number > 0)),
            lambda number, stayers=stayers: stayers if number > 1 else range(count + number),
        )
        assert all(counted.met[frozenset(pair)] == 1 for pair in combinations(stayers, 2))


def test_ties_are_broken_by_buchholz_and_then_by_sonneborn_berger():
    a, b, c, d, e = range(5)
    rounds = [
        [Pair(a, b, "1-0"), Pair(c, d, "1/2-1/2"), Pair(e, None, "1-0")],
        [Pair(e, a, "1-0"), Pair(b, c, "1-0"), Pair(d, None, "1-0")],
        [Pair(d, e, "0-0"), Pair(a, c)],
    ]
    assert standings([c, b, a, d, e], rounds) == [
        (e, 2, 2.5, 1),
        (d, 1.5, 2.5, 0.25),
        (a, 1, 3, 1),
        (b, 1, 1.5, 0.5),
        (c, 0.5, 2.5, 0.75),
    ]
    level = [[Pair(a, c, "1-0"), Pair(b, d, "1-0")], [Pair(d, a, "1-0"), Pair(c, b, "1-0")]]
    level.append([Pair(c, None, "1-0")])
    first, second = [it for it in standings([b, a, c, d], level) if it.player in {a, b}]
    assert (first, second) == ((a, 1, 3, 2), (b, 1, 3, 1))
