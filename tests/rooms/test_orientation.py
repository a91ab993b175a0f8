"""The preference "My side at the bottom", in the pages as the server sends them."""

import json
import re

import pytest
from django.test import Client

from rooms.models import Game
from rooms.services import commands, endings, seating
from tests.rooms.accounts.people import account, browser
from tests.support.rooms import Match

pytestmark = pytest.mark.django_db


def lowest_pawn(client, url):
    pawns = re.findall(
        r'picture__pawn side--(\w+)" transform="translate\(\d+ (\d+)', text(client, url)
    )
    return max(pawns, key=lambda pawn: int(pawn[1]))[0]


def text(client, url):
    return client.get(url).text


def against_master(client, side):
    return client.post("/room/new/", {"mode": "computer", "side": side}).url


@pytest.mark.parametrize(("answer", "lowest"), [("true", "orange"), ("false", "blue")])
def test_the_answer_holds_wherever_the_player_is_orange_and_ends_the_asking(answer, lowest):
    anna = account("anna")
    client = browser(anna)
    host = account("boris").player
    match = Match(seating.open_online_room(host), host, anna.player)
    commands.run(seating.join, match.code, anna.player.pk)
    match.play("e2", "e8")
    room = match.room.get_absolute_url()
    assert (lowest_pawn(client, room), "data-turns-board" in text(client, room)) == ("blue", True)

    client.post("/preferences/", {"my_side_at_bottom": answer})
    client = browser(anna)
    assert "data-turns-board" not in text(client, room)
    assert f"player--bottom side--{lowest}" in text(client, room)
    assert (lowest_pawn(client, room), lowest_pawn(client, "/")) == (lowest, lowest)
    game = Game.objects.get()
    commands.run(endings.resign, game.room.code, anna.player.pk, game.number)
    for page in (f"/game/{game.code}/", f"/game/{game.code}/review/"):
        assert (lowest_pawn(client, page), lowest_pawn(Client(), page)) == (lowest, "blue")
    saved = json.loads(text(client, "/accounts/data/"))["preferences"]
    assert saved["my_side_at_bottom"] is (answer == "true")


def test_it_turns_no_other_board():
    client = browser(account("anna"))
    client.post("/preferences/", {"my_side_at_bottom": "true"})
    shared = client.post("/room/new/", {"mode": "local"}).url
    watched = against_master(browser(account("boris")), "orange")
    rooms = (against_master(client, "blue"), shared, watched)
    assert [lowest_pawn(client, room) for room in rooms] == ["blue"] * 3


def test_the_bars_are_sent_with_names_and_walls():
    client = browser(account("anna"))
    room = against_master(client, "blue")
    page = text(client, room)
    assert re.findall(r'player__name truncate">([^<]+)', page) == ["Messi (Master)", "anna"]
    assert re.findall(r"</i><b>(\d+)</b>", page) == ["10", "10"]
