"""A new kind of room is one new policy."""

import runpy
from dataclasses import replace
from datetime import timedelta

import pytest

import config.settings
from rooms.accounts.models import Player
from rooms.models import Ending, Opponent, Room, policy, rooms_against, rooms_where
from rooms.services import commands, endings, listing, overdue, rematch, seating
from tests.support.rooms import Match, refused

STRICT = replace(
    policy.ONLINE,
    clock=policy.Clock(1, 1),
    first_move_deadline=timedelta(seconds=60),
    abandon_after=None,
    rematch_needs_agreement=False,
)


@pytest.fixture
def strict(db, monkeypatch):
    monkeypatch.setitem(policy.POLICIES, STRICT.key, STRICT)
    return Match.online(time_control="1+1")


@pytest.mark.parametrize("kind", policy.ALL_POLICIES, ids=lambda it: "".join(it.key))
def test_a_room_can_store_the_name_of_each_policy(db, kind):
    room = Room(mode=kind.mode, time_control=kind.time_control, origin=kind.origin)
    room.full_clean()
    room.save()
    assert Room.objects.get().policy is kind


def test_it_sets_the_clock(strict):
    strict.play("e2", "e8", "e3")
    assert strict.game.orange_ms == 60_000 < strict.game.blue_ms <= 61_000
    (row,) = listing.rows(Player.objects.get(pk=strict.blue), [strict.game.pk])
    assert row.is_pressing


@pytest.mark.parametrize("record", [[], ["e2"]])
def test_it_sets_a_deadline_for_each_sides_first_move(strict, record):
    strict.play(*record)
    strict.wait(30)
    overdue.sweep()
    assert not strict.game.is_over
    strict.wait(30)
    overdue.sweep()
    assert (strict.game.ending, strict.game.winner) == (Ending.ABORTED, None)


def test_it_can_rule_out_abandonment(strict):
    strict.begin().go_away(strict.blue)
    strict.room.games.update(blue_ms=7_200_000)
    strict.wait(3600)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, strict.code, strict.orange, 1)


def test_it_says_whether_a_rematch_needs_agreement(strict):
    commands.run(endings.resign, strict.code, strict.blue, 1)
    commands.run(rematch.offer_rematch, strict.code, strict.blue, 1)
    assert strict.game.number == 2


def test_queries_find_rooms_by_their_policy(strict, match, computer):
    local = seating.open_local_room(Player.objects.create())

    def found(condition):
        return set(Room.objects.filter(condition))

    assert found(rooms_against(Opponent.PERSON)) == {strict.room, match.room}
    assert found(rooms_where(lambda kind: kind.clock)) == {strict.room}
    assert found(rooms_where(lambda kind: not kind.counts_time)) == {computer.room, local}
    assert found(rooms_where(lambda kind: False)) == set()


@pytest.mark.parametrize(
    ("variables", "waits"),
    [
        ({}, (120, 604_800)),
        ({"WALLPASS_ABANDON_SECONDS": "30"}, (30, 30)),
        ({"WALLPASS_ABANDON_SECONDS": "30", "WALLPASS_NO_CLOCK_ABANDON_SECONDS": "90"}, (30, 90)),
    ],
)
def test_an_operators_wait_holds_with_no_clock_too_unless_they_set_another(
    monkeypatch, variables, waits
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    read = runpy.run_path(config.settings.__file__)
    assert (read["ABANDON_SECONDS"], read["NO_CLOCK_ABANDON_SECONDS"]) == waits
