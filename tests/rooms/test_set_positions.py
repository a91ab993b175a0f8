"""Rooms whose games start from a set position, here mostly one in which Orange moves first."""

import pytest
from django.contrib.messages import get_messages
from django.db import IntegrityError

from games.rules import Position, Side
from rooms.archive.services import history
from rooms.models import Ending, Mode, Room
from rooms.notices.services import inbox
from rooms.services import (
    commands,
    endings,
    listing,
    master_turns,
    moves,
    overdue,
    pictures,
    player_data,
    rematch,
    seating,
)
from tests.support.history import account, begin, browser_of
from tests.support.records import SET_FEN, SET_MOVES
from tests.support.rooms import Match, guest, refused

pytestmark = pytest.mark.django_db
START = Position.from_fen(SET_FEN)


def new_room(player, **fields):
    return browser_of(player).post("/room/new/", fields)


@pytest.mark.parametrize("mode", Mode.values)
def test_every_kind_of_room_takes_a_position(mode):
    new_room(guest(), mode=mode, fen="F6 C3/d5/e4 e7/8 9/2")
    match = Match(Room.objects.get(), None, None)
    if mode == Mode.ONLINE:
        commands.run(seating.join, match.code, guest().pk)
    assert match.snapshot["room"]["start"] == {
        "fen": SET_FEN,
        "pawns": {"blue": "e4", "orange": "e7"},
        "walls": ["c3h", "f6h", "d5v"],
        "walls_left": {"blue": 8, "orange": 9},
        "turn": "orange",
    }
    game = match.snapshot["game"]
    assert (game["ply"], game["turn"], game["pawn_moves"]) == (
        0,
        "orange",
        ["d7", "e6", "e8", "f7"],
    )
    assert game["illegal_walls"]["c3v"] == "crosses"


@pytest.mark.parametrize("fen", ["", " ", "//e1 e9/10 10/1"])
def test_the_usual_start_makes_an_ordinary_room(fen):
    new_room(account("Ann"), mode="online", rated="on", fen=fen)
    assert list(Room.objects.values_list("start_fen", "rated")) == [("", True)]


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"mode": "local", "fen": "c3 / c3 / e4 e7 / 8 9 / 2"}, "The wall c3h crosses c3v."),
        ({"mode": "online", "fen": "\0"}, "five parts"),
        ({"mode": "computer", "fen": "/ / e9 e7 / 8 9 / 2"}, "no game can start there"),
        ({"mode": "online", "fen": SET_FEN, "rated": "on"}, "cannot be rated"),
    ],
)
def test_a_refused_position_opens_no_room_and_says_why(fields, sentence):
    response = new_room(account("Ann"), **fields)
    assert response.url == "/"
    assert sentence in str(*get_messages(response.wsgi_request))
    assert not Room.objects.exists()


def test_the_reason_is_given_in_the_players_language():
    fields = {"mode": "local", "fen": "/ / e4 e4 / 8 9 / 2"}
    page = browser_of(guest()).post("/room/new/", fields, follow=True, HTTP_ACCEPT_LANGUAGE="es")
    assert "Los dos peones están en e4." in page.text


def test_a_position_that_was_built_in_code_is_checked():
    player = guest()
    with refused("bad_position"):
        seating.open_local_room(player, start=Position(pawns=(4, 4)))


def test_the_database_keeps_such_a_room_unrated():
    Match.online(start=START)
    with pytest.raises(IntegrityError):
        Room.objects.update(rated=True)


def test_whoever_is_invited_sees_the_position_before_joining():
    room = seating.open_online_room(guest(), start=START)
    page = browser_of(guest()).get(room.get_absolute_url()).text
    for words in ("Set position", "Orange to move", "Blue 8, Orange 9", "c3h, f6h, d5v"):
        assert words in page
    assert "side--neutral" in page


def test_orange_moves_first_and_may_repeat_the_move(pushes):
    match = Match.online(start=START)
    with refused("not_your_turn"):
        commands.run(moves.play_move, match.code, match.blue, 1, 0, "e5")
    for _repeat in range(2):
        commands.run(moves.play_move, match.code, match.orange, 1, 0, "a1h")
    with refused("stale"):
        commands.run(moves.play_move, match.code, match.blue, 1, 0, "a1h")
    assert match.game.position == START.play("a1h")
    turn = pushes[-1]["game"]
    assert (turn["turn"], turn["walls_left"]) == ("blue", {"blue": 8, "orange": 8})


def test_the_clock_starts_against_orange_once_both_have_moved():
    match = Match.online(start=START, time_control="1+1")
    match.play("e6")
    assert not match.game.has_begun
    match.play("e5")
    match.wait(61)
    overdue.sweep()
    assert (match.game.ending, match.game.winner) == (Ending.TIME, Side.BLUE)


def test_the_first_move_is_waited_for_from_orange_and_the_host_hears_of_the_joining():
    match = Match.online(start=START, time_control="1d")
    assert [listing.waiting_for(pk).count() for pk in (match.blue, match.orange)] == [0, 1]
    kinds = [[it.kind for it in inbox.notices_of(pk)] for pk in (match.blue, match.orange)]
    assert kinds == [["joined"], []]
    match.play("e6")
    assert [listing.waiting_for(pk).count() for pk in (match.blue, match.orange)] == [1, 0]
    assert [notice.kind for notice in inbox.notices_of(match.blue)] == ["your_move"]


def test_a_rematch_starts_from_the_same_position_with_colours_swapped():
    match = Match.online(start=START)
    match.play(*SET_MOVES)
    commands.run(endings.resign, match.code, match.blue, 1)
    for player in (match.blue, match.orange):
        commands.run(rematch.offer_rematch, match.code, player, 1)
    game = match.game
    assert (game.number, game.position, game.seat(game.turn).player_id) == (2, START, match.blue)


def test_a_win_with_the_first_move_is_a_win_but_not_for_the_profile():
    ann, bob = account("Ann"), account("Bob")
    begin(ann, bob, "e1", start=Position.from_fen("/ / e4 e2 / 0 0 / 2"))
    (row,) = history.rows(bob, history.entries_of(bob))
    assert row.result == "Won"
    assert not history.public_entries_of(bob).exists()
    assert history.tally(bob, Mode.ONLINE).games == 0


def test_pictures_give_each_wall_to_whoever_placed_it():
    match = Match.online(start=START)
    match.play(*SET_MOVES)
    walls = {"c3h": "neutral", "f6h": "neutral", "d5v": "neutral", "a1h": "blue", "h7v": "orange"}
    for picture in (
        pictures.of_snapshot(match.snapshot),
        *pictures.of_games([match.game]).values(),
    ):
        assert (picture.pawns, picture.walls) == (("e5", "e6"), walls)
    page = browser_of(guest()).get(match.room.get_absolute_url()).text
    assert page.index("<b>8</b>") < page.index("<b>7</b>")


def test_the_data_download_has_the_position():
    ann = account("Ann")
    begin(ann, account("Bob"), "e6", start=START)
    (game,) = player_data.collect_games(ann)["games"]
    assert (game["fen"], game["moves"]) == (SET_FEN, ["e6"])


@pytest.mark.slow
def test_master_moves_first_as_orange(settings):
    settings.MASTER_THINK_MS = 20
    player = guest()
    start = Position.from_fen("c3f6 / d5 / e8 b2 / 8 0 / 2")
    match = Match(seating.open_computer_room(player, start=start), player.pk, None)
    master_turns.take_turns(match.game.pk, 0)
    assert (match.game.record(), match.game.winner) == (["b1"], Side.ORANGE)
