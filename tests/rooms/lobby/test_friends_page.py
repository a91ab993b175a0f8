import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rooms.accounts import friends
from rooms.accounts.models import User
from rooms.lobby.services import challenges, overview, site_state
from rooms.services import commands, endings, loading, seating, steps
from tests.rooms.accounts.people import account, befriend, browser
from tests.support.rooms import enter

CHANGES = ["request", "accept", "decline", "remove", "block", "unblock"]


def presence_shown(user):
    people = overview.friends_page(user, "", {})["lists"]
    return {each.username: each.presence for group in people.values() for each in group}


def test_the_buttons_follow_the_relation_on_the_page_and_on_a_profile(anna):
    cleo = account("cleo")
    mine, theirs = browser(anna), browser(cleo)
    assert "/friends/cleo/request/" in mine.get("/friends/?q=@CLE").text
    assert mine.post("/friends/cleo/request/", {"next": "/@cleo/"}).url == "/@cleo/"
    assert "/friends/anna/accept/" in theirs.get("/@anna/").text
    assert theirs.post("/friends/anna/accept/", {"next": "//example.org"}).url == "/friends/"
    assert "/friends/cleo/challenge/" in mine.get("/@cleo/").text
    mine.post("/friends/cleo/block/")
    assert "/friends/cleo/unblock/" in mine.get("/friends/").text
    assert "cannot add" in theirs.post("/friends/anna/request/", follow=True).text


@pytest.mark.parametrize("change", [*CHANGES, "challenge"])
def test_a_change_needs_an_account_and_a_post(anna, ben, client, change):
    assert client.post(f"/friends/ben/{change}/").url == "/accounts/login/"
    assert browser(anna).get(f"/friends/ben/{change}/").status_code == 405


@pytest.mark.parametrize("change", [*CHANGES, "challenge"])
def test_a_name_that_has_vanished_is_explained_on_a_page_that_still_exists(anna, change):
    client = browser(anna)
    for origin, target in (("/friends/?q=go", "/friends/?q=go"), ("/@gone/", "/friends/")):
        response = client.post(f"/friends/gone/{change}/", {"next": origin}, follow=True)
        assert response.redirect_chain == [(target, 302)]
        assert "There is no player of that name." in response.text


@pytest.mark.parametrize("text", ["\0", "x" * 5000, '"><script>x</script>', "\U0001f600"], ids=len)
def test_any_search_text_is_just_text(anna, text):
    response = browser(anna).get("/friends/", {"q": text})
    assert (response.status_code, "<script>x" in response.text) == (200, False)


def test_an_account_that_has_never_signed_in_can_be_found_and_challenged(anna):
    cleo = User.objects.create(username="cleo")
    befriend(anna, cleo)
    assert "/friends/cleo/challenge/" in browser(anna).get("/friends/?q=cleo").text
    assert challenges.send(anna, cleo).reserved_for.user == cleo


def test_friends_alone_are_shown_as_online_or_playing(anna, ben):
    cleo = account("cleo")
    friends.request(anna, cleo)
    enter(cleo.player.pk)
    assert presence_shown(anna) == {"ben": "offline", "cleo": ""}
    enter(ben.player.pk)
    room = seating.open_computer_room(ben.player)
    assert presence_shown(anna)["ben"] == "online"
    enter(ben.player.pk, room)
    assert presence_shown(anna)["ben"] == "playing"
    commands.run(endings.resign, room.code, ben.player.pk, 1)
    assert presence_shown(anna)["ben"] == "online"


def test_long_lists_are_paged_with_those_online_first(anna, ben, monkeypatch):
    monkeypatch.setattr(overview, "PAGE_SIZE", 1)
    zed = account("zed")
    befriend(anna, zed)
    enter(zed.player.pk)
    client = browser(anna)
    assert 'href="?q=x&amp;friend=2#friend"' in client.get("/friends/?q=x").text
    for page, name in (("1", "zed"), ("2", "ben"), ("9" * 30, "ben"), ("\0", "zed")):
        shown = client.get("/friends/lists/", {"friend": page}).context["lists"]["friend"]
        assert [person.username for person in shown] == [name]


def test_an_open_page_keeps_its_people_and_their_order(anna, ben, monkeypatch):
    monkeypatch.setattr(overview, "PAGE_SIZE", 2)
    abe, zed = account("abe"), account("zed")
    befriend(anna, abe), befriend(anna, zed)
    enter(zed.player.pk)

    def refreshed(*people):
        shown = " ".join(f"friend-{person.pk}" for person in people)
        response = browser(anna).get("/friends/lists/", {"shown": shown})
        assert 'href="?friend=2#friend"' in response.text
        return [person.username for person in response.context["lists"]["friend"]]

    assert refreshed() == ["zed", "abe"]
    assert refreshed(ben, abe) == ["ben", "abe"]
    assert refreshed(anna, ben) == ["ben", "zed"]


def test_pages_make_as_many_queries_for_many_people_as_for_few(anna):
    client = browser(anna)

    def add_people(numbers):
        for n in numbers:
            friend, rival = account(f"p{n}"), account(f"pp{n}")
            befriend(anna, friend), befriend(rival, anna)
            enter(friend.player.pk)
            challenges.send(friend, anna)
            commands.run(seating.join, challenges.send(anna, rival).code, rival.player.pk)
            friends.request(account(f"pa{n}"), anna)
            friends.request(anna, account(f"pb{n}"))
            friends.block(anna, account(f"pc{n}"))

    def count():
        with CaptureQueriesContext(connection) as queries:
            for url in ("/friends/?q=p", "/friends/lists/", "/accounts/", "/quick-match/"):
                assert client.get(url).status_code == 200
            site_state.read_all([(anna.player, "en")])
            overview.friend_player_ids(anna.pk)
        return len(queries)

    add_people([0])
    few = count()
    add_people(range(1, 8))
    assert count() == few


def test_telling_whose_turn_it_is_makes_no_query(
    anna, ben, django_assert_num_queries, django_capture_on_commit_callbacks
):
    room = challenges.send(anna, ben)
    commands.run(seating.join, room.code, ben.player.pk)
    room.seats.update(is_looking=True)
    game = loading.load(room.code).game
    with django_assert_num_queries(0), django_capture_on_commit_callbacks(execute=True):
        steps.move_stored.run(game)
