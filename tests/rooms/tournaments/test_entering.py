"""Joining, and what an account's changes do to an entry."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from rooms.accounts import merging
from rooms.accounts.models import Player
from rooms.services import expiry
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.services import entries
from tests.support.history import account, browser_of
from tests.support.rooms import guest, refused
from tests.support.tournaments import Event

pytestmark = pytest.mark.django_db
PASSWORD = "over the wall"


def test_a_guest_joins_once_with_a_nickname(client):
    event = Event.of(0)
    client.get(event.url)
    for _tap in range(2):
        assert client.post(f"{event.url}join/", {"nickname": " Zoë  K "}).url == event.url
    assert client.get(f"{event.url}state/").json() == {
        "status": "open",
        "early_end": None,
        "rounds": [],
        "standings": [{"name": "Zoë K", "points": 0, "buchholz": 0, "sonneborn_berger": 0}],
    }
    assert event.url in client.get("/tournament/").text
    assert event.url not in Client().get("/tournament/").text


@pytest.mark.parametrize(
    ("typed", "fault"),
    [("", "Type a nickname"), ("p0", "has that name"), ("=1+1", "Use letters"), ("x", "2 to 20")],
)
def test_a_refused_nickname_is_kept_with_the_reason(client, typed, fault):
    event = Event.of(1)
    response = client.post(f"{event.url}join/", {"nickname": typed})
    assert response.status_code == 400
    assert fault in response.text
    assert f'value="{typed}"' in response.text
    assert list(event.points) == ["P0"]


def test_a_rated_one_is_for_accounts(client):
    event = Event.of(0, rated=True)
    page = client.post(f"{event.url}join/", {"nickname": "Zoë"}, follow=True).text
    assert f"/accounts/login/?next={event.url}" in page
    assert not event.points


@pytest.mark.parametrize(("system", "most"), [("swiss", 200), ("round_robin", 16)])
def test_it_fills_up(system, most):
    event = Event.of(0, system=system)
    players = Player.objects.bulk_create(Player() for _number in range(most - 1))
    Entrant.objects.bulk_create(Entrant(tournament=event.tournament, player=it) for it in players)
    entries.join(event.code, guest(), "Last")
    with refused("tournament_full"):
        entries.join(event.code, guest(), "Too late")


def test_no_two_are_shown_under_one_name():
    event = Event.of(3)
    Player.objects.filter(nickname="P1").update(nickname="p0")
    Player.objects.filter(nickname="P2").update(nickname="")
    assert list(event.points) == ["P0", "p0 (2)", "Player 3"]


def test_a_guest_who_signs_up_midway_keeps_their_points_and_their_game():
    event = Event.of(4).start().play_round()
    match = event.matches[0]
    browser = browser_of(match.game.blue.player)
    browser.post(
        "/accounts/signup/", {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert event.points["Zoe"] == 1
    assert browser.get(event.url).context["live"].facts["game"] == match.room.get_absolute_url()
    assert "Zoe" in event.play_round().paired
    assert (event.points["Zoe"], len(event.points)) == (2, 4)


def test_a_guest_who_signs_in_to_an_account_that_is_playing_too_is_paired_once(ann):
    visitor = guest(nickname="Twin")
    event = Event.of([ann, visitor, account("Ben"), account("Cleo")]).start()
    merging.merge(visitor, ann)
    assert event.play_round().paired == {"Ann", "Ben", "Cleo"}


@pytest.mark.parametrize("moves", [(), ("e2", "e8")])
def test_a_deleted_account_loses_its_game_and_its_name_and_the_rest_goes_on(moves):
    event = Event.of([account(name) for name in ("Ann", "Ben", "Cleo", "Dan")]).start().play_round()
    match = event.matches[0]
    match.play(*moves)
    user = match.game.blue.player.user
    user.delete()
    assert event.state["rounds"][1][0]["result"] == "0-1"
    assert user.username not in json.dumps(event.state)
    (unnamed,) = [name for name in event.points if name.startswith("Player ")]
    assert unnamed not in event.play_round().paired
    assert (event.play_round().state["status"], event.points[unnamed]) == ("finished", 1)


def test_with_its_organiser_deleted_a_tournament_goes_on_by_itself(ann):
    running = Event.of(4, organiser=ann, pause_seconds=None).start().play_round()
    waiting = Event.of(2, organiser=ann)
    ann.user.delete()
    assert running.tournament.next_round_at
    assert waiting.state["status"] == "finished"
    assert not Tournament.objects.exclude(organiser=None).exists()


def test_the_data_download_has_a_players_tournaments(ann, browser):
    Event.of([ann, account("Ben")], rounds=1, name="Played").start().play_round()
    Event.of(0, organiser=ann, name="Organised")
    Event.of(2)
    played, organised = json.loads(browser.get("/accounts/data/").text)["tournaments"]
    assert (played["name"], played["place"] + played["points"]) == ("Played", 2)
    assert (organised["is_organiser"], organised["attendance"]) == (True, None)


def test_a_forgotten_tournament_is_ended_or_if_it_never_started_deleted():
    never, waiting = Event.of(2), Event.of(4, pause_seconds=None).start().play_round()
    playing, long_ago = Event.of(2, time_control="7d").start(), timezone.now() - timedelta(61)
    Entrant.objects.update(joined_at=long_ago)
    still_joined = Event.of(1)
    Tournament.objects.update(changed_at=long_ago)
    expiry.sweep()
    assert not Tournament.objects.filter(code=never.code).exists()
    statuses = [it.state["status"] for it in (waiting, playing, still_joined)]
    assert statuses == ["finished", "running", "open"]
