"""Positions drawn by the server."""

import re

import pytest
from django.urls import reverse

from rooms.accounts.models import Player
from rooms.models import Game
from rooms.services import commands, pictures, rematch
from rooms.services.pictures import Picture
from rooms.templatetags.boards import full_board, small_board
from rooms.tutorial.services.lessons import LESSONS
from tests.support.history import beat, begin, browser_of
from tests.support.records import THROWN_RACE
from tests.support.rooms import guest

MOVES = ("e2", "c3h", "f6v", "d9")


def pawns_in(svg):
    return re.findall(r'picture__pawn side--\w+" transform="translate\((\d+ \d+)\)', svg)


def faces_in(svg):
    return re.findall(r'<image href="/static/img/(\w+)', svg)


def test_a_picture_knows_who_placed_each_wall_and_what_came_last():
    walls = {"c3h": "orange", "f6v": "blue"}
    assert pictures.after(MOVES) == Picture(("e2", "d9"), walls, ("e9", "d9"))
    assert pictures.after(MOVES[:3]) == Picture(("e2", "e9"), walls, ("f6v",))


@pytest.mark.parametrize("draw", [full_board, small_board])
def test_flipping_turns_the_board_half_round(draw):
    upright, flipped = (draw(pictures.after(MOVES), flipped) for flipped in (False, True))
    assert pawns_in(upright) == ["441 741", "341 41"]
    assert pawns_in(flipped) == ["441 141", "541 841"]
    assert "M207 587h168" in upright
    assert "M507 287h168" in flipped
    assert '"squares--blue"><path d="M0 41H' in upright
    assert '"squares--blue"><path d="M0 841H' in flipped


def test_a_board_with_every_wall_on_it_is_light():
    crowded = pictures.after(THROWN_RACE)
    assert len(crowded.walls) == 20
    assert len(full_board(crowded)) < 3500
    assert len(small_board(crowded)) < 2000


def test_a_list_leaves_out_a_wall_that_came_after_its_game_was_read(match):
    match.play(*MOVES)
    game = Game.objects.get()
    match.play("a1h")
    walls = {"c3h": "orange", "f6v": "blue"}
    assert pictures.of_games([game]) == {game.pk: Picture(("e2", "d9"), walls)}


@pytest.mark.django_db
def test_every_page_with_a_board_sends_it_drawn_with_the_right_faces():
    messi, rival = Player.objects.create(portrait="messi"), Player.objects.create()
    live, over = begin(messi, rival, *MOVES), beat(messi, rival, "d1", "d9")
    start = ["441 841", "441 41"]
    browser = browser_of(messi)
    for address, pawns in {
        f"/room/{live.code}/": ["441 741", "341 41"],
        reverse("replay", args=[over.code]): start,
        reverse("review", args=[over.code]): start,
        "/tutorial/": pawns_in(small_board(LESSONS["move"].setup.picture)),
    }.items():
        board = browser.get(address).text.partition("board__canvas")[2].partition("</svg>")[0]
        assert (pawns_in(board), faces_in(board)) == (pawns, ["messi", "ronaldo"]), address


@pytest.mark.django_db
def test_the_faces_change_sides_in_a_rematch():
    messi, rival = guest(portrait="messi"), guest()
    room = beat(messi, rival).room
    for player in (messi, rival):
        commands.run(rematch.offer_rematch, room.code, player.pk, 1)
    assert faces_in(browser_of(messi).get(room.get_absolute_url()).text) == ["ronaldo", "messi"]
