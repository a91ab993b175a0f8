"""What the analysis board opens with, and what it may ask."""

import pytest

from games.records import read_record
from rooms.archive.services import importing
from rooms.models import Game, Mode
from rooms.review.services import worker
from tests.support.history import account, beat, begin, browser_of
from tests.support.records import SET_FEN
from tests.support.searches import Scripted

pytestmark = pytest.mark.django_db
LIVE = ["e2", "e8", "e3", "e7", "e4", "e6", "a1h", "h8h"]


@pytest.fixture
def ann():
    return account("Ann")


def opened(client, **query):
    response = client.get("/analysis/", query)
    assert response.status_code == 200
    return response.context["start"]


def lines(client, moves, **fields):
    body = {"moves": " ".join(moves), **fields}
    return client.post("/review/lines/", body, content_type="application/json")


def test_it_opens_from_a_position_a_game_or_an_import_with_its_notes(client, ann):
    start = opened(client, fen=SET_FEN, moves="E6")
    assert (start["record"]["start"]["fen"], start["line"]) == (SET_FEN, ("e6",))
    played = opened(client, game=beat(ann, account("Bob"), "e2", "e8").code, moves="e2 d9")
    assert (played["record"]["players"], played["line"]) == (("Ann", "Bob"), ("e2", "d9"))
    imported = importing.store(ann, read_record("e2 {good} (d1)"))
    note = opened(client, game=imported.code)["record"]["notes"]["1"]
    assert (note["comment"], note["variations"][0]["moves"]) == ("good", ["d1"])


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"fen": "c3 / c3 / e4 e7 / 8 9 / 2"}, "The wall c3h crosses c3v."),
        ({"moves": "e2 e2"}, "Move 2 cannot be played."),
        ({"game": "no\0ne"}, "no finished or imported game"),
    ],
)
def test_a_bad_address_gives_an_empty_board_and_the_reason(client, query, words):
    start = opened(client, **query)
    assert words in start["problem"]
    assert start["record"]["moves"] == ()


def test_pasted_text_is_read_in_any_format_and_nothing_is_saved(client):
    answer = client.post("/analysis/read/", {"text": "1. e8 {first} e2"}).json()
    assert (answer["record"]["moves"], answer["record"]["notes"]["1"]["comment"]) == (
        ["e2", "e8"],
        "first",
    )
    assert "starts on e9" in answer["notice"]
    refused = client.post("/analysis/read/", {"text": "1. e2 e8 2. e3\n1. d1"})
    assert (refused.status_code, refused.json()) == (
        400,
        {"error": "That text holds 2 games, not one."},
    )


def test_masters_best_three_come_through_the_queue(client, monkeypatch):
    monkeypatch.setattr(worker, "new_engine", lambda: Scripted({"e2": (0.7, "e2h")}))
    assert lines(client, ["e2"]).json() == {"lines": None}
    worker.work()
    found = lines(client, ["e2"]).json()["lines"]
    assert [line["best"] for line in found] == ["e2h", "d9", "e8"]
    assert found[0] == {"blue": 30, "best": "e2h", "wins_in": None, "moves": ["e2h"]}
    opinion = client.post("/review/opinion/", {"moves": "e2"}, content_type="application/json")
    assert opinion.json() == {"appraisal": None}


def test_the_wall_map_names_each_side(client):
    walls = client.get("/review/walls/", {"moves": "d1 f9"}).json()["walls"]
    assert (walls["c3h"], "a1h" in walls) == ({"blue": 1, "orange": 0}, False)


def test_a_game_over_days_can_be_tried_by_its_players_but_without_advice(client, ann):
    match = begin(ann, account("Bob"), *LIVE, time_control="3d")
    own = browser_of(ann)
    assert f"/analysis/?room={match.code}" in own.get(f"/room/{match.code}/").text
    assert opened(own, room=match.code)["line"] == tuple(LIVE)
    assert "Ask Master" not in own.get("/analysis/", {"room": match.code}).text
    assert (
        opened(client, room=match.code)["line"] == opened(own, game=match.game.code)["line"] == ()
    )
    tried = " ".join([*LIVE, "d4"])
    assert own.get("/review/position/", {"moves": tried}).status_code == 200
    assert own.get("/review/walls/", {"moves": tried}).status_code == 400
    assert lines(own, tried.split()).status_code == 400
    assert lines(own, [], fen=match.game.position.fen).status_code == 400


def test_a_game_with_a_live_clock_does_not_open(ann):
    match = begin(ann, account("Bob"), "e2", time_control="5+3")
    assert opened(browser_of(ann), room=match.code)["line"] == ()


def test_playing_on_on_one_device_is_labelled_practice_while_it_is_unfinished(ann):
    browser = browser_of(ann)
    page = browser.post("/review/play-on/", {"moves": "e2 e8 e3h", "mode": "local"}, follow=True)
    game = Game.objects.get()
    assert (game.room.mode, game.record()) == (Mode.LOCAL, ["e2", "e8", "e3h"])
    assert page.context["start"]["snapshot"]["game"]["practice"] is True
    for path in ("/", "/games/"):
        assert "Practice · 3 moves" in browser.get(path).text
