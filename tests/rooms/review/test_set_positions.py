"""Reviewing and trying moves from a set position, and the guard on a live game."""

import pytest

from games.records import Record
from games.rules import Position, Side
from rooms.archive.services import importing
from rooms.models import Room
from rooms.review.models import Opinion
from rooms.review.services import worker
from rooms.services import commands, endings, rematch, seating
from tests.support.history import account, begin
from tests.support.records import SET_FEN, SET_MOVES
from tests.support.rooms import Match, refused

START = Position.from_fen(SET_FEN)


def review(browser, code):
    browser.post(f"/game/{code}/review/start/")
    worker.work()
    return browser.get(f"/game/{code}/review/progress/").json()


def opinion(browser, **fields):
    return browser.post("/review/opinion/", fields, "application/json")


@pytest.fixture
def first_move_blunders(search):
    search.script = {"": (0.5, "d7"), "e6": (0.9, "e5")}


@pytest.mark.usefixtures("first_move_blunders")
def test_a_review_gives_blues_chances_when_orange_moves_first(ann, browser, search):
    found = review(browser, importing.store(ann, Record(("e6",), {"FEN": SET_FEN})).code)
    assert [position["blue"] for position in found["positions"]] == [50, 90]
    (mark,) = found["marks"]
    assert (mark["ply"], mark["grade"], mark["better"]) == (1, "blunder", "d7")
    assert mark["reason"].startswith("This leaves Orange 5 steps to go with 9 walls, and Blue 5")
    assert set(search.starts) == {START}


@pytest.mark.usefixtures("first_move_blunders")
@pytest.mark.parametrize(("side", "marks"), [(Side.BLUE, 0), (Side.ORANGE, 1)])
def test_masters_own_first_move_is_not_marked(ann, browser, side, marks):
    match = Match(seating.open_computer_room(ann, side, start=START), ann.pk, None)
    match.play("e6")
    commands.run(endings.resign, match.code, ann.pk, 1)
    assert len(review(browser, match.game.code)["marks"]) == marks


def test_legal_moves_and_routes_follow_the_position(browser):
    facts = browser.get("/review/position/", {"fen": SET_FEN, "moves": "e6"}).json()
    assert facts["pawn_moves"] == ["d4", "e3", "e5", "f4"]
    assert facts["routes"]["orange"][0] == "e6"


def test_an_opinion_is_kept_for_its_own_position(browser, search):
    search.script = {"a1h": (0.8, None)}
    starts = [{}, {"fen": SET_FEN}, {"fen": SET_FEN.upper()}]
    for start in starts:
        opinion(browser, moves="a1h", **start)
    worker.work()
    answers = [opinion(browser, moves="a1h", **start).json()["appraisal"] for start in starts]
    assert [answer["blue"] for answer in answers] == [20, 80, 80]
    assert Opinion.objects.count() == 2


@pytest.mark.parametrize("fen", ["/ / e4 e4 / 1 1 / 1", 7, ["e4"], {"a": 1}, "\0\ud800"])
def test_a_bad_position_is_refused(browser, fen):
    assert opinion(browser, moves="", fen=fen).status_code == 400
    assert not Opinion.objects.exists()


def test_playing_on_keeps_the_position_and_the_moves(browser):
    browser.post("/review/play-on/", {"fen": SET_FEN, "moves": "e6 a1h", "side": "orange"})
    game = Match(Room.objects.get(), None, None).game
    assert (game.position, game.start_ply) == (Position.after(["e6", "a1h"], START), 2)


def test_a_live_board_cannot_be_set_up_for_master(ann, browser):
    live = ["e2", "e8", "e3", "e7", "a3h", "h6h", "e4", "e6"]
    begin(ann, account("Bob"), *live)
    board = Position.from_fen(Position.after(live).fen)
    assert opinion(browser, moves="", fen=board.fen).status_code == 400
    code = importing.store(ann, Record((), {"FEN": board.fen})).code
    assert browser.post(f"/game/{code}/review/start/").status_code == 400
    with refused("live_game"):
        seating.open_computer_room(ann, Side.ORANGE, start=board)


@pytest.mark.parametrize("played", range(len(SET_MOVES) + 1))
def test_a_live_game_with_walls_standing_is_guarded_from_its_first_move(ann, browser, played):
    begin(ann, account("Bob"), *SET_MOVES[:played], start=START)
    present = Position.after(SET_MOVES[:played], START)
    assert opinion(browser, moves="", fen=present.fen).status_code == 400
    assert opinion(browser, moves="e2").status_code == 200


def test_a_rematch_with_master_gives_no_advice_on_a_live_board(ann):
    room = seating.open_computer_room(ann, Side.ORANGE, start=START)
    commands.run(endings.resign, room.code, ann.pk, 1)
    live = begin(ann, account("Bob"), start=START)
    with refused("live_game"):
        commands.run(rematch.offer_rematch, room.code, ann.pk, 1)
    commands.run(endings.resign, live.code, ann.pk, 1)
    commands.run(rematch.offer_rematch, room.code, ann.pk, 1)
    assert room.games.count() == 2


@pytest.mark.parametrize(("fen", "is_practice"), [(SET_FEN, True), (Position().fen, False)])
def test_any_imported_position_can_be_played_from(ann, browser, fen, is_practice):
    page = browser.get(importing.store(ann, Record((), {"FEN": fen})).get_absolute_url()).text
    assert "Play from here" in page
    assert ("a new game, for practice" in page) == is_practice


def test_a_live_game_at_odds_does_not_hold_back_ordinary_openings(ann, browser):
    begin(ann, account("Bob"), start=Position.from_fen("/ / e1 e9 / 10 5 / 1"))
    assert opinion(browser, moves="e2").status_code == 200
