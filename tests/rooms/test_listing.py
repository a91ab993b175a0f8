"""Unfinished games, invitations and challenges, on the main screen and in My games."""

import re
from datetime import timedelta

import pytest

from rooms.accounts.models import Player
from rooms.lobby.services import challenges
from rooms.services import commands, endings, listing, seating
from rooms.templatetags.time_controls import time_left
from tests.rooms.accounts.people import befriend
from tests.support.history import account, begin, browser_of
from tests.support.rooms import Match, enter, guest

pytestmark = pytest.mark.django_db
DAY = 86_400


@pytest.fixture
def me():
    return guest()


def my_move(me, time_control, waited=0):
    enter(me.pk)  # or a live clock would wait
    match = begin(me, guest(), "e2", "e8", time_control=time_control)
    match.wait(waited)
    return match


def cards(player, address="/"):
    """The words on each card, by its room's code."""
    page = browser_of(player).get(address).text
    found = re.findall(r'<a class="game-card[^>]*href="/room/(\w+)/">(.*?)</a>', page, re.S)
    return {code: " ".join(re.sub("<.*?>", " ", card, flags=re.S).split()) for code, card in found}


@pytest.mark.parametrize("address", ["/", "/games/"])
def test_my_moves_come_first_the_most_urgent_first_with_the_time_left(me, address):
    no_clock, week = my_move(me, ""), my_move(me, "7d", waited=6.9 * DAY)
    live, day = my_move(me, "5+3", waited=0.5), my_move(me, "1d", waited=3600)
    theirs = begin(me, guest(), "e2", time_control="3d")
    shown = cards(me, address)
    assert list(shown) == [each.code for each in (live, week, day, no_clock, theirs)]
    assert re.search(r"5\+3 · 2 moves 4:\d\d left Your turn", shown[live.code])
    assert "7 days a move · 2 moves 2 h 24 min left" in shown[week.code]
    assert "1 day a move · 2 moves 23 h 0 min left" in shown[day.code]
    assert "left" not in shown[no_clock.code] + shown[theirs.code]


def test_only_my_move_and_live_clocks_come_before_the_ways_to_play(me):
    mine, live = my_move(me, "3d"), begin(me, guest(), "e2", time_control="3+2")
    theirs = begin(me, guest(), "e2", time_control="3d")
    computer = Match(seating.open_computer_room(me), me.pk, None)
    computer.play("e2", "e8")
    page = browser_of(me).get("/").text
    order = [mine.code, live.code, 'id="kick-off"', computer.code, theirs.code]
    assert sorted(order, key=page.index) == order


def test_an_old_urgent_game_is_not_crowded_off_the_main_screen(me):
    urgent = my_move(me, "3d", waited=2.9 * DAY)
    for _game in range(8):
        my_move(me, "1d")
    page = browser_of(me).get("/").text
    assert next(iter(cards(me))) == urgent.code
    assert "<h2>Your move</h2>" in page
    assert page.count("game-card__time--urgent") == 1


def test_a_game_past_its_deadline_shows_no_time_and_never_less(me):
    late = my_move(me, "1d", waited=DAY + 5)
    assert "0:00 left" in cards(me)[late.code]


def test_the_games_waiting_for_a_player_are_those_against_people_by_urgency(me):
    recent, old, slow = my_move(me, ""), my_move(me, "", waited=DAY), my_move(me, "7d")
    as_orange = begin(guest(), me, "e2", time_control="1d")
    begin(me, guest(), "e2", time_control="1d")
    commands.run(endings.resign, my_move(me, "1d").code, me.pk, 1)
    seating.open_computer_room(me)
    seating.open_local_room(me)
    expected = [each.game for each in (as_orange, slow, old, recent)]
    assert list(listing.waiting_for(me.pk)) == expected


@pytest.mark.parametrize("address", ["/", "/games/"])
def test_a_challenge_is_listed_for_both_until_it_is_answered(address):
    ann, bob = account("Ann"), account("Bob")
    befriend(ann.user, bob.user)
    code = challenges.send(ann.user, bob.user, time_control="3d", rated=True).code
    assert re.fullmatch("Challenge sent to Bob .* 3 days a move Rated", cards(ann, address)[code])
    assert cards(bob, address)[code].startswith("Challenge from Ann")
    commands.run(seating.join, code, bob.pk)
    assert cards(ann, address)[code].startswith("Against Bob")
    assert not listing.invitations(ann).exists()
    assert not listing.invitations(bob).exists()


def test_an_opponents_nickname_is_text_and_is_marked_as_a_guests(me):
    match = my_move(me, "3d")
    Player.objects.filter(pk=match.orange).update(nickname="<b>Al")
    assert cards(me)[match.code].startswith("Against &lt;b&gt;Al (guest)")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (59.9, "0:59"),
        (3599, "59:59"),
        (3601, "1 h 1 min"),
        (DAY - 1, "1 d"),
        (2.5 * DAY, "2 d 12 h"),
    ],
)
def test_the_time_left_is_written_as_the_game_page_writes_it(seconds, words):
    assert time_left(timedelta(seconds=seconds)) == words
