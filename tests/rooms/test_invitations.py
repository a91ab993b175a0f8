"""Choosing a time control, and what the invitation pages say of it."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from rooms.accounts.models import Player
from rooms.models import Room
from rooms.ratings.models import Rating
from rooms.services import seating
from rooms.templatetags.time_controls import duration
from tests.rooms.accounts.people import befriend
from tests.support.history import account, beat, browser_of
from tests.support.rooms import enter, guest

pytestmark = pytest.mark.django_db
CHOICES = ["", "1d", "3d", "7d", "1+1", "3+2", "5+3", "10+5", "15+10"]


def choices_on(client, address):
    return re.findall(r'name="time_control" value="(.*?)"', client.get(address).text)


def test_a_guest_can_invite_on_every_clock_that_is_offered(client):
    assert choices_on(client, "/") == CHOICES
    for choice in CHOICES:
        client.post("/room/new/", {"mode": "online", "time_control": choice})
    assert [room.time_control for room in Room.objects.order_by("pk")] == CHOICES


@pytest.mark.parametrize("address", ["/friends/", "/@Bob/"])
def test_a_challenge_has_the_same_choices(address):
    ann, bob = account("Ann"), account("Bob")
    befriend(ann.user, bob.user)
    assert choices_on(browser_of(ann), address) == CHOICES


def test_a_slow_game_can_be_rated():
    ann, bob = account("Ann"), account("Bob")
    beat(ann, bob, time_control="7d", rated=True)
    assert Rating.objects.get(player=ann).points == 1662
    assert "7 days a move" in browser_of(bob).get("/games/").text


@pytest.mark.parametrize(
    ("time_control", "sentences"),
    [
        ("", ["A first move can wait 7 days", "staying away for 7 days on your turn"]),
        ("5+3", ["A first move can wait 1 day", "leaving for 2 minutes on your turn"]),
        ("3d", ["3 days a move", "A move that takes over 3 days loses"]),
    ],
)
def test_host_and_friend_are_told_what_leaving_does(time_control, sentences):
    room = seating.open_online_room(host := guest(), time_control=time_control)
    for client in (browser_of(host), Client()):
        page = client.get(room.get_absolute_url()).text
        assert [each for each in sentences if each not in page] == []


def test_the_friend_is_told_if_the_host_is_away(client):
    room = seating.open_online_room(host := guest())
    assert "is away just now" in client.get(room.get_absolute_url()).text
    enter(host.pk, room)
    assert "is away just now" not in client.get(room.get_absolute_url()).text


def test_the_page_and_its_preview_name_the_host_as_a_guest(client):
    room = seating.open_online_room(host := guest(), time_control="3d")
    Player.objects.filter(pk=host.pk).update(nickname='"Al"')
    page = client.get(room.get_absolute_url()).text
    assert '"og:title" content="&quot;Al&quot; (guest) invites you to play"' in page
    assert "<h1>&quot;Al&quot; (guest) is waiting for you</h1>" in page
    assert "With 3 days a move, you need not be online together" in page
    assert f"?room={room.code}" in page


@pytest.mark.parametrize(("seconds", "words"), [(90, "90 seconds"), (3600, "1 hour")])
def test_an_operators_own_wait_is_given_exactly(seconds, words):
    assert duration(timedelta(seconds=seconds)) == words
