import pytest
from django.urls import reverse

from rooms.accounts.models import User
from rooms.archive.services.history import Tally
from rooms.services import commands, endings, seating
from tests.support.history import account, beat, begin, browser_of, draw
from tests.support.rooms import Match

pytestmark = pytest.mark.django_db


def profile(client, name="Ann"):
    return client.get(reverse("profile", args=[name]))


def test_a_name_is_found_in_any_case(client, ann):
    assert "<h1>Ann</h1>" in profile(client, "aNN").text


@pytest.mark.parametrize("name", ["Nobody", "An_", "%", "Ann\0", "x" * 5000])
def test_an_unknown_name_is_not_found(client, ann, name):
    assert profile(client, name).status_code == 404


def test_an_account_that_never_signed_in_has_a_profile(client):
    User.objects.create_user("Ann")
    assert "No rated games yet" in profile(client).text


def test_results_are_counted_against_the_visitor_master_and_everyone(ann, bob):
    beat(ann, bob)
    draw(begin(bob, ann, "e2", "e8"))
    beat(account("Cat"), ann)
    for room in (seating.open_computer_room(ann), seating.open_local_room(ann)):
        Match(room, ann.pk, None).play("e2", "e8")
        commands.run(endings.resign, room.code, ann.pk, 1)
    shown = profile(browser_of(bob)).context
    assert shown["against_visitor"] == Tally(won=1, drawn=1)
    assert shown["against_master"] == Tally(lost=1)
    assert shown["online"] == Tally(won=1, drawn=1, lost=1)
    assert [str(row.opponent) for row in shown["rows"]] == ["Master", "Cat", "Bob", "Bob"]


def test_the_chart_is_also_given_in_words(client, ann, bob):
    beat(ann, bob, rated=True)
    draw(begin(ann, bob, rated=True))
    page = profile(client).text
    assert "<polyline" in page
    assert "From 1500 to 1577 in 2 games" in page
    assert "Lowest 1500, highest 1662." in page


def test_puzzle_results_are_shown(client, ann):
    assert "<h2>Puzzles</h2>" in profile(client).text


def test_a_profile_links_to_replays_and_never_to_rooms(client, ann, bob):
    over, going = beat(ann, bob), begin(ann, bob, "e2")
    for visitor in (client, browser_of(account("Cat"))):
        page = profile(visitor).text
        assert over.code in page
        assert not any(code in page for code in (over.room.code, going.code, going.game.code))


def test_an_opponents_history_outlives_a_deleted_account(client, ann, bob):
    game = beat(bob, ann, "e2", "e8", rated=True)
    bob.user.delete()
    assert profile(client, "Bob").status_code == 404
    page, replay = profile(client).text, client.get(reverse("replay", args=[game.code])).text
    assert game.code in page
    assert "From 1500 to 1338" in page
    assert "1. e2" in replay
    assert "Bob" not in page + replay
