"""Who is shown which game."""

import re

import pytest

from rooms.accounts import friends, merging
from rooms.models import Origin
from rooms.services import commands, endings
from rooms.watching.services import MOST_BOARDS
from tests.support.history import account, begin, browser_of
from tests.support.rooms import guest
from tests.support.tournaments import Event

pytestmark = pytest.mark.django_db


def listed(client):
    return set(re.findall(r'href="/room/(\w+)/"', client.get("/watch/").text))


def quick(blue=None, orange=None):
    return begin(blue or guest(), orange or guest(), time_control="5+3", origin=Origin.QUICK_MATCH)


def friend_of(player, name):
    friend = account(name)
    friends.request(friend.user, player.user)
    friends.accept(player.user, friend.user)
    return friend


def test_quick_matches_are_for_everyone_and_challenges_and_tournaments_for_friends(
    ann, browser, client
):
    ben, cleo, asker = friend_of(ann, "Ben"), account("Cleo"), account("Asker")
    friends.request(asker.user, ann.user)
    public = quick(ben)
    challenge = begin(cleo, ben, reserved_for=ben, time_control="3d")
    (in_tournament,) = Event.of([ben, guest(nickname="Bo")]).start().matches
    begin(ben, cleo, time_control="5+3")  # by link
    begin(ben, ann, reserved_for=ann)  # her own
    assert listed(client) == listed(browser_of(asker)) == {public.code}
    assert listed(browser) == {public.code, challenge.code, in_tournament.code}
    assert browser.get("/watch/").text.count(f'data-room="{public.code}"') == 1


@pytest.mark.parametrize("who", [0, 1])
def test_either_player_can_opt_out(ann, browser, who):
    players = [friend_of(ann, "Ben"), guest(nickname="Bo")]
    quick(*players)
    Event.of(players).start()
    assert len(listed(browser)) == 2
    browser_of(players[who]).post("/preferences/", {"on_watch_page": "false"})
    assert listed(browser) == set()


def test_signing_in_does_not_undo_a_guests_opting_out(ann, client):
    quick(shy := guest(on_watch_page=False))
    merging.merge(shy, ann)
    assert listed(client) == set()


def test_a_block_hides_each_from_the_other(ann, browser):
    ben = account("Ben")
    friends.block(ann.user, ben.user)
    hers, his = quick(ann), quick(ben)
    assert (listed(browser), listed(browser_of(ben))) == ({hers.code}, {his.code})


def test_the_page_is_bounded_and_a_finished_game_makes_room(client):
    first, *others, last = [quick() for _game in range(MOST_BOARDS + 1)]
    assert listed(client) == {it.code for it in (first, *others)}
    commands.run(endings.abort, first.code, first.blue, 1)
    assert listed(client) == {it.code for it in (*others, last)}
