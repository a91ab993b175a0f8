"""From the start to the podium, with the faults that other sites are known for."""

from collections import Counter
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db.models import F
from django.utils import timezone

from games.pairing import pair_round
from rooms.models import Room
from rooms.services import overdue
from rooms.tournaments.models import EarlyEnd, Tournament
from rooms.tournaments.services import entries, organising, rounds
from tests.support.rooms import enter, guest, refused
from tests.support.tournaments import Event, finish

pytestmark = pytest.mark.django_db


def pass_time(event, seconds):
    span = timedelta(seconds=seconds)
    Tournament.objects.filter(code=event.code).update(
        next_round_at=F("next_round_at") - span, claimed_until=F("claimed_until") - span
    )
    return event.sweep()


def test_starting_pairs_nothing_itself_and_the_sweep_does_it_in_another_process():
    event = Event.of(4)
    organising.start(event.code)
    assert (event.state["status"], event.state["rounds"]) == ("running", [])
    rounds.sweep()
    assert event.paired == {"P0", "P1", "P2", "P3"}


def test_the_last_game_of_the_last_round_is_in_the_final_standings():
    event = Event.of(4, rounds=2).start().play_round()
    first, last = event.matches
    finish(first)
    assert event.sweep().state["status"] == "running"
    finish(last, "1/2-1/2")
    assert event.sweep().state["status"] == "finished"
    assert list(event.points.values()) == [2, 1, 0.5, 0.5]
    assert event.tournament.early_end == ""


def test_nobody_has_two_byes():
    event = Event.of(5, rounds=4).start()
    for _round in range(4):
        event.play_round()
    byes = [it for each in event.state["rounds"] for it in each if it["orange"] is None]
    assert list(Counter(it["blue"] for it in byes).values()) == [1] * 4
    assert {(it["room"], it["result"]) for it in byes} == {(None, "1-0")}
    assert sum(event.points.values()) == 4 * 3


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_a_late_joiner_starts_on_no_points_and_plays_the_next_round(system):
    event = Event.of(4, system=system).start()
    entries.join(event.code, late := guest(), "Late")
    assert "Late" not in event.paired
    event.play_round()
    assert event.points["Late"] == 0
    assert late.pk in {it for match in event.matches for it in (match.blue, match.orange)}


def test_nobody_joins_once_the_last_round_is_paired():
    event = Event.of(2, rounds=1).start()
    with refused("no_rounds_left"):
        entries.join(event.code, guest(), "Late")


def test_a_no_show_is_not_paired_again_until_they_are_back():
    event = Event.of(6, rounds=4).start()
    match = event.matches[0]
    absent = match.game.blue.player
    enter(match.orange)
    match.wait(60)
    overdue.sweep()
    assert event.state["rounds"][0][0]["result"] == "0-1"
    for _round in range(2):
        assert absent.nickname not in event.play_round().paired
    entries.join(event.code, absent)
    assert absent.nickname in event.play_round().paired


def test_sitting_out_is_for_one_round_and_withdrawing_is_for_all():
    event = Event.of(6, rounds=4).start()
    entries.sit_out(event.code, event.players[0])
    entries.withdraw(event.code, event.players[1])
    assert len(event.matches) == 3
    assert event.play_round().paired == {"P2", "P3", "P4", "P5"}
    assert event.play_round().paired == {"P0", "P2", "P3", "P4", "P5"}
    assert len(event.points) == 6


def test_withdrawing_before_a_game_leaves_no_trace():
    event = Event.of(3)
    entries.withdraw(event.code, event.players[0])
    assert list(event.points) == ["P1", "P2"]


def test_two_games_that_end_between_two_sweeps_bring_one_round():
    event = Event.of(4).start().play_round().sweep().sweep()
    assert (len(event.state["rounds"]), Room.objects.count()) == (2, 4)


def test_the_next_round_waits_for_the_pause():
    event = Event.of(4, pause_seconds=30).start().play_round()
    assert len(pass_time(event, 25).state["rounds"]) == 1
    assert len(pass_time(event, 5).state["rounds"]) == 2


def test_the_next_round_waits_for_an_organiser_who_chose_that():
    event = Event.of(4, pause_seconds=None).start()
    with refused("round_in_play"):
        organising.start_round(event.code, 2)
    assert len(pass_time(event.play_round(), 86_400).state["rounds"]) == 1
    organising.start_round(event.code, 2)
    event.sweep().play_round()
    organising.start_round(event.code, 2)  # A second tap, very late.
    assert len(event.sweep().state["rounds"]) == 2


@pytest.mark.parametrize("at", ["pair_round", "Pairing.objects.bulk_create"])
def test_a_kill_between_a_rounds_end_and_the_next_pairing_loses_nothing(at):
    event = Event.of(4).start()
    for match in event.matches:
        finish(match)
    target = "tests.support.tournaments" if at == "pair_round" else rounds.__name__
    with patch(f"{target}.{at}", side_effect=SystemExit), pytest.raises(SystemExit):
        event.sweep()
    assert (len(event.state["rounds"]), Room.objects.count()) == (1, 2)
    pass_time(event, rounds.CLAIM.seconds)
    assert (len(event.state["rounds"]), Room.objects.count()) == (2, 4)


def test_a_process_that_was_slower_than_its_claim_does_not_pair_the_round_again():
    event = Event.of(4)
    organising.start(event.code)

    def overtaken(question):
        pass_time(event, rounds.CLAIM.seconds)
        return pair_round(question)

    with patch.object(rounds, "find_pairs", overtaken):
        rounds.sweep()
    assert (len(event.state["rounds"]), Room.objects.count()) == (1, 2)


def test_a_change_while_the_matching_runs_is_not_missed():
    event = Event.of(5)
    organising.start(event.code)

    def interrupted(question):
        entries.withdraw(event.code, event.players[0])
        return pair_round(question)

    with patch.object(rounds, "find_pairs", interrupted):
        rounds.sweep()
    assert event.paired == {"P1", "P2", "P3", "P4"}


def test_with_no_pairing_left_it_ends_early_and_says_why(client):
    event = Event.of(2).start().play_round()
    assert (event.state["status"], event.tournament.early_end) == ("finished", EarlyEnd.NO_PAIRING)
    assert "would have had to meet twice" in client.get(event.url).text
    with refused("no_rounds_left"):
        organising.start_round(event.code, 2)


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_sitting_out_does_not_end_the_tournament_for_the_others(system):
    event = Event.of(3, system=system).start()
    resting = event.tournament.pairings.get(orange=None).blue.player
    entries.sit_out(event.code, resting)
    assert resting.nickname in event.play_round().paired
    assert len(event.state["rounds"]) == 2


@pytest.mark.parametrize("leaver", range(5))
def test_a_round_robin_is_complete_when_those_who_stayed_have_met(leaver):
    event = Event.of(5, system="round_robin").start()
    for _round in range(3):
        event.play_round()
    entries.withdraw(event.code, event.players[leaver])
    assert (event.play_round().play_round().state["status"], event.state["early_end"]) == (
        "finished",
        None,
    )


def test_a_round_robins_no_show_gives_byes_until_they_are_back():
    event = Event.of(4, system="round_robin").start()
    match = event.matches[0]
    enter(match.orange)
    match.wait(60)
    overdue.sweep()
    event.play_round()
    entries.join(event.code, match.game.blue.player)
    assert event.play_round().play_round().state["status"] == "finished"
    byes = [sum(it["orange"] is None for it in each) for each in event.state["rounds"]]
    assert byes == [0, 1, 0]


def test_one_that_ended_because_nobody_came_goes_on_when_they_are_back():
    event = Event.of(4).start()
    for match in event.matches:
        match.wait(60)
    overdue.sweep()
    assert event.sweep().tournament.early_end == EarlyEnd.ABSENCES
    assert {it["result"] for it in event.state["rounds"][0]} == {"0-0"}
    with refused("too_few_players"):
        organising.start_round(event.code, 2)
    with refused("no_rounds_left"):
        entries.join(event.code, guest(), "Stranger")
    for player in event.players:
        entries.join(event.code, player)
    organising.start_round(event.code, 2)
    assert (event.sweep().state["status"], len(event.matches)) == ("running", 2)


def test_a_round_robin_has_the_rounds_that_its_players_need():
    event = Event.of(5, system="round_robin", rounds=0).start()
    for _round in range(5):
        assert (event.state["status"], event.tournament.rounds) == ("running", 5)
        event.play_round()
    assert (event.state["status"], event.tournament.early_end) == ("finished", "")
    assert list(event.points.values()) == [3] * 5


def test_a_suspended_player_is_not_paired():
    event = Event.of(3)
    event.players[0].suspended_until = timezone.now() + timedelta(1)
    event.players[0].save()
    assert event.start().paired == {"P1", "P2"}
