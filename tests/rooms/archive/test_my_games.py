import pytest
from django.urls import reverse

from rooms.accounts import merging
from rooms.accounts.models import Player
from rooms.archive.services import history
from rooms.archive.views import my_games
from rooms.models import Mode
from rooms.services import commands, endings, seating
from tests.support.history import beat, begin, browser_of, draw
from tests.support.rooms import Match

pytestmark = pytest.mark.django_db


def finished(player, **query):
    rows = browser_of(player).get(reverse("my-games"), query).context["rows"]
    return [(row.entry.game, row.entry.outcome) for row in rows]


def test_a_new_visitor_sees_an_empty_list_and_gets_no_row(client):
    assert "Every game that you finish" in client.get(reverse("my-games")).text
    assert not Player.objects.exists()


def test_my_move_comes_first_then_theirs_then_invitations_then_history(bob):
    guest = Player.objects.create()
    mine, theirs = begin(guest, bob), begin(guest, bob, "e2")
    invitation, over = seating.open_online_room(guest), beat(guest, bob)
    page = browser_of(guest).get(reverse("my-games")).text
    places = [page.index(thing.code) for thing in (mine, theirs, invitation, over)]
    assert places == sorted(places)


def test_each_side_sees_its_own_result_latest_first(ann, bob):
    first, second = beat(ann, bob, rated=True), draw(begin(bob, ann, "e2", "e8"))
    assert finished(ann) == [(second, "drawn"), (first, "won")]
    assert finished(bob) == [(second, "drawn"), (first, "lost")]
    assert "\N{MINUS SIGN}162" in browser_of(bob).get(reverse("my-games")).text


def test_a_game_on_a_shared_device_is_listed_once_by_colour(ann):
    match = Match(seating.open_local_room(ann), ann.pk, ann.pk)
    match.play("e2", "e8")
    commands.run(endings.resign, match.code, ann.pk, 1)
    assert browser_of(ann).get(reverse("my-games")).text.count("Orange won") == 1


def test_pages_hold_every_game_once(ann, bob, monkeypatch):
    monkeypatch.setattr(my_games, "PAGE_SIZE", 2)
    games = [beat(ann, bob) for _game in range(5)]
    assert [game for page in (1, 2, 3) for game, _ in finished(ann, page=page)] == games[::-1]


def test_unfinished_games_past_the_first_page_can_be_reached(ann, bob, monkeypatch):
    monkeypatch.setattr(my_games, "PAGE_SIZE", 1)
    waiting, _mine = begin(ann, bob, "e2"), begin(ann, bob)
    client = browser_of(ann)
    assert "?unfinished=2" in client.get(reverse("my-games")).text
    assert waiting.code in client.get(reverse("my-games"), {"unfinished": 2}).text


def test_a_guests_history_goes_to_the_account_except_games_against_it(ann, bob):
    guest = Player.objects.create()
    browser_of(guest)
    against_bob, against_ann = beat(guest, bob), beat(guest, ann)
    merging.merge(guest, ann)
    assert finished(ann) == [(against_ann, "lost"), (against_bob, "won")]
    assert history.tally(bob, Mode.ONLINE, ann) == history.Tally(lost=1)
