"""The tutorial's steps, judged by the real rules, and the diagrams of the rules page."""

import pytest

from games.rules import Side
from rooms.models import Move
from rooms.tutorial.services.attempts import follow
from rooms.tutorial.services.lessons import LESSONS
from tests.support.history import account, begin, browser_of

SQUARES = [f"{file}{rank}" for file in "abcdefghi" for rank in range(1, 10)]
WALLS = [f"{file}{rank}{way}" for file in "abcdefgh" for rank in range(1, 9) for way in "hv"]


def right_lines(lesson, tries=()):
    """Every way through a step. On the way, each wrong try must change nothing and say why."""
    before = follow(lesson, tries)
    right = []
    for move in SQUARES + WALLS:
        after = follow(lesson, [*tries, move])
        if after.pointer:
            assert (after.position, after.is_done) == (before.position, False)
            continue
        right.append(move)
        yield from [(*tries, move)] if after.is_done else right_lines(lesson, (*tries, move))
    assert before.hint in right


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        ("move", ["d1", "e2", "f1"]),
        ("goal", ["d8 d9"]),
        ("wall", [f"{file}{rank}h" for file in "de" for rank in range(1, 6)]),
        ("rotate", ["e5v", "e6v"]),
        ("jump", ["e7"]),
        ("diagonal", ["d6", "f6"]),
        ("seal", ["e6h"]),
        ("race", ["g2h c7 c8 c9"]),
    ],
)
def test_no_try_leads_to_a_dead_end(key, lines):
    assert sorted(map(" ".join, right_lines(LESSONS[key]))) == lines


def test_the_race_is_lost_by_running_first_whatever_wall_follows():
    start = LESSONS["race"].setup.position
    for first in start.pawn_moves():
        position = start.play(first).play("g2")
        for second in position.legal_moves():
            after = position.play(second)
            assert len(after.shortest_route(Side.ORANGE)) <= len(after.shortest_route(Side.BLUE))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("key", "move", "words"),
    [
        ("diagonal", "e7", "A wall is in the way. Go to the square on the left"),
        ("jump", "a1h", "move your pawn"),
        ("wall", "e4", "Choose Place wall first"),
        ("rotate", "d5v", "That wall crosses another. Turn the wall upright"),
        ("race", "c7", "Orange would get there first"),
    ],
)
def test_a_wrong_try_gets_the_rule_and_a_pointer(client, key, move, words):
    answer = client.get(f"/tutorial/{key}/", {"move": move}).json()
    assert words in answer["pointer"]
    assert (answer["moves"], answer["hint"]) == ([], LESSONS[key].solution)


@pytest.mark.django_db
def test_the_board_is_told_the_legal_moves_until_the_step_is_passed(client):
    def legal(*moves):
        return client.get("/tutorial/race/", {"move": moves}).json()["legal"]

    assert legal()["illegalWalls"]["e2v"] == "crosses"
    assert legal("g2h") == {"pawnMoves": ["b6", "c5", "c7", "d6"], "illegalWalls": None}
    assert legal("g2h", "c7", "c8", "c9") is None


@pytest.mark.django_db
def test_bad_requests_are_refused(client):
    assert client.get("/tutorial/castling/").status_code == 404
    for moves in (["z9"], [""], ["e2"] * 11):
        response = client.get("/tutorial/move/", {"move": moves})
        assert (response.status_code, list(response.json())) == (400, ["error"])
    for code in ("gone", "//elsewhere.example", "\0", "é"):
        page = client.get("/tutorial/", {"room": code}).text
        assert "Back to game" not in page.partition("<main")[2]


@pytest.mark.django_db
def test_it_leads_back_to_a_room(client):
    anna = account("anna")
    room = begin(anna, account("ben"))
    mine = browser_of(anna).get("/tutorial/", {"room": room.code})
    theirs = client.get("/tutorial/", {"room": room.code})
    assert all(f'href="/room/{room.code}/"' in page.text for page in (mine, theirs))
    assert not Move.objects.exists()


@pytest.mark.django_db
def test_the_main_screen_offers_it_once(client):
    assert ["Take the tutorial" in client.get("/").text for _ in range(2)] == [True, False]


@pytest.mark.django_db
def test_the_diagrams_show_what_their_captions_say(client):
    figures = client.get("/rules/").text.split("<figure")[1:]
    assert [figure.count("diagram__dot") for figure in figures] == [4, 4, 4, 5, 2, 0, 0, 0]
    assert ["diagram__refused" in figure for figure in figures] == [False] * 5 + [True] * 3
