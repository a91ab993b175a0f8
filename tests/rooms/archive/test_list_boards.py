"""The small boards and the names in lists of games."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.records import Record
from games.rules import Position
from rooms.archive.services import importing
from rooms.services import commands, endings, pictures, seating
from rooms.templatetags.boards import small_board
from tests.support.history import beat, begin, browser_of
from tests.support.rooms import Match

pytestmark = pytest.mark.django_db

MOVES = ("e2", "c3h", "f6v", "d9")
LISTS = {"/": 1, "/games/": 2, "/games/imported/": 1, "/@ann/": 1}


def add_games(ann, bob, title):
    begin(ann, bob, *MOVES)
    beat(ann, bob, *MOVES)
    importing.store(ann, Record(MOVES, title=title))


@pytest.mark.parametrize(("address", "boards"), LISTS.items())
def test_each_game_has_its_board_for_no_query_and_no_replay(ann, bob, address, boards, monkeypatch):
    browser, board = browser_of(ann), small_board(pictures.after(MOVES))

    def look():
        with monkeypatch.context() as patch, CaptureQueriesContext(connection) as queries:
            patch.delattr(Position, "play")
            return browser.get(address).text.count(board), len(queries)

    add_games(ann, bob, "first")
    browser.get(address)  # A first visit stores the session's details.
    shown, queries = look()
    assert shown == boards
    for title in "abc":
        add_games(ann, bob, title)
    assert look() == (4 * boards, queries)


def test_the_main_screen_says_whose_turn_it_is(ann, bob):
    begin(ann, bob, "e2")
    Match(seating.open_local_room(ann), None, None).play("e2")
    mine, theirs = (browser_of(player).get("/").text for player in (ann, bob))
    assert ("Their turn" in mine, "Orange to move" in mine) == (True, True)
    assert ("Your turn</span>" in mine, "Your turn</span>" in theirs) == (False, True)


def test_master_has_its_portraits_name_on_pages_but_not_in_the_record(ann):
    match, browser = Match(seating.open_computer_room(ann), ann.pk, None), browser_of(ann)
    match.play("e2", "e8")
    assert "Against Messi (Master)" in browser.get("/").text
    commands.run(endings.resign, match.code, ann.pk, 1)
    for address in ("/games/", "/@ann/"):
        assert "Against Messi (Master)" in browser.get(address).text
    replay = f"/game/{match.game.code}/"
    assert "<h1>Ann v Messi (Master)</h1>" in browser.get(replay).text
    assert '[Orange "Master"]' in browser.get(f"{replay}record.txt").text
