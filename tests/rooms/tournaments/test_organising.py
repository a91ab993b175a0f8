"""What the organiser can do, through the pages."""

import pytest
from django.contrib.messages import get_messages

from rooms.common import limits
from rooms.ratings.models import RatingChange
from rooms.services import overdue
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import entries
from tests.support.history import account
from tests.support.rooms import refused
from tests.support.tournaments import Event, finish

pytestmark = pytest.mark.django_db
TERMS = {"name": "Club night", "system": "swiss", "rounds": "5", "time_control": "3+2"}


@pytest.fixture
def event(ann):
    players = [account(name) for name in ("Ben", "Cleo", "Dan", "Eve")]
    return Event.of(players, organiser=ann, rated=True).start()


def said(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def results(event):
    return [it["result"] for it in event.state["rounds"][0]]


@pytest.mark.parametrize(
    ("fields", "stored"),
    [
        ({}, {"rounds": 5, "rated": False, "pause_seconds": 15, "time_control": "3+2"}),
        ({"rated": "on", "pause_seconds": "0"}, {"rated": True, "pause_seconds": 0}),
        ({"rated": "0"}, {"rated": False}),
        ({"manual": "on", "pause_seconds": "soon"}, {"pause_seconds": None}),
        ({"system": "round_robin", "rounds": "", "time_control": "3d"}, {"rounds": 0}),
        ({"name": " 7b\n\u202e<i>cup</i> "}, {"name": "7b <i>cup</i>"}),
    ],
)
def test_making_one(browser, fields, stored):
    response = browser.post("/tournament/new/", TERMS | fields)
    made = Tournament.objects.get(**stored)
    assert response.url == f"/tournament/{made.code}/"
    assert "<i>cup" not in browser.get(response.url).text + browser.get("/tournament/").text


@pytest.mark.parametrize(
    "fields",
    [
        *({"name": it} for it in ("", "\u200b", "x" * 61, "a\0b", "fuck this")),
        *({"rounds": it} for it in ("", "0", "31", "2.5")),
        *({"time_control": it} for it in ("", "2+2")),
        *({"pause_seconds": it} for it in ("-1", "3601")),
        {"system": "knockout"},
    ],
)
def test_bad_terms_bring_the_form_back_with_the_fault(browser, fields):
    response = browser.post("/tournament/new/", TERMS | fields)
    assert (response.status_code, list(response.context["form"].errors)) == (400, list(fields))
    assert "errorlist" in response.text
    assert not Tournament.objects.exists()


def test_it_takes_two_to_start_and_a_second_tap_changes_nothing(browser, ann):
    event = Event.of(1, organiser=ann)
    assert "at least two" in said(browser.post(f"{event.url}start/"))
    browser.post(f"{event.url}join/")
    for _tap in range(2):
        browser.post(f"{event.url}start/")
        assert len(event.sweep().state["rounds"]) == 1


@pytest.mark.parametrize(
    ("result", "ending"),
    [("0-1", "adjudication"), ("1/2-1/2", "adjudication"), ("0-0", "aborted")],
)
def test_adjudicating_ends_the_game_unrated(browser, event, result, ending):
    match = event.matches[0].begin()
    for _tap in range(2):
        assert not said(browser.post(f"{event.url}round/1/board/1/", {"result": result}))
    assert (results(event), match.game.ending) == ([result, None], ending)
    assert not RatingChange.objects.exists()


def test_a_correction_changes_the_standings_alone_even_after_the_end(browser, event):
    match = event.matches[0]
    for _round in range(3):
        event.play_round()
    before, loser = event.points, match.game.orange.username
    changes = list(RatingChange.objects.values())
    browser.post(f"{event.url}round/1/board/1/", {"result": "0-1", "seen": "1-0"})
    assert event.points[loser] == before[loser] + 1
    assert (match.game.result, list(RatingChange.objects.values())) == ("1-0", changes)
    assert browser.get(f"{event.url}games.txt").text.count('[TournamentResult "0-1"]') == 1


def test_a_game_that_ended_while_the_organiser_was_choosing_keeps_its_result(browser, event):
    finish(event.matches[0])
    response = browser.post(f"{event.url}round/1/board/1/", {"result": "0-1", "seen": ""})
    assert "has just changed" in said(response)
    assert results(event) == ["1-0", None]


def test_a_removed_player_loses_their_game_comes_last_and_stays_out(browser, event):
    event.play_round()
    leader = event.matches[0].game.blue.player
    address = f"{event.url}player/{event.entrant(leader).pk}/"
    browser.post(f"{address}remove/")
    assert event.state["rounds"][1][0]["result"] == "0-1"
    assert list(event.points.items())[-1] == (str(leader), 1)
    entries.withdraw(event.code, leader)
    with refused("removed"):
        entries.join(event.code, leader)
    browser.post(f"{address}let-back-in/")
    assert str(leader) in event.play_round().paired


def test_a_player_of_another_tournament_cannot_be_removed(browser, event):
    other = Event.of(2)
    entrant = other.entrant(other.players[0])
    assert "not in this" in said(browser.post(f"{event.url}player/{entrant.pk}/remove/"))
    assert len(other.points) == 2


def test_ending_now_calls_off_what_is_unfinished(browser, event):
    first, second = event.matches
    finish(first)
    second.begin()
    browser.post(f"{event.url}end/")
    assert (event.sweep().state["status"], results(event)) == ("finished", ["1-0", "0-0"])
    assert second.game.ending == "aborted"
    assert "no more rounds" in said(browser.post(f"{event.url}round/2/start/"))


def test_ending_after_this_round_lets_its_games_finish(browser, event):
    browser.post(f"{event.url}end/", {"after_round": "1"})
    assert event.sweep().state["status"] == "running"
    assert (event.play_round().state["status"], len(event.state["rounds"])) == ("finished", 1)
    assert "The organiser ended it early." in browser.get(event.url).text


def test_the_organiser_cannot_stop_a_rated_game_of_their_own(browser, ann):
    event = Event.of([ann, ben := account("Ben")], organiser=ann, rated=True).start()
    match = event.matches[0].begin()
    for address in ("round/1/board/1/", f"player/{event.entrant(ben).pk}/remove/", "end/"):
        page = browser.post(event.url + address, {"result": "0-0"}, follow=True).text
        assert "a rated game of your own" in page
    assert (match.game.ending, event.entrant(ben).attendance) == ("", "playing")


def test_one_that_stopped_for_absences_can_be_ended_for_good(browser, event):
    for match in event.matches:
        match.wait(60)
    overdue.sweep()
    assert "Start round 2 now" in browser.get(event.sweep().url).text
    browser.post(f"{event.url}end/")
    assert "Start round 2 now" not in browser.get(event.url).text


def test_making_joining_and_downloading_have_limits(browser, event):
    requests = {
        limits.TOURNAMENTS: lambda: browser.post("/tournament/new/", TERMS),
        limits.ENTRIES: lambda: browser.post(f"{event.url}withdraw/"),
        limits.RESULTS: lambda: browser.get(f"{event.url}results.csv"),
    }
    for limit, send in requests.items():
        refusals = [send().status_code == 429 for _try in range(limit.per_player + 1)]
        assert refusals == [False] * limit.per_player + [True]
