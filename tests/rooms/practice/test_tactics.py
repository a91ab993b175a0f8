import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules import Position
from games.tactics import EASY, is_plain_race
from rooms.accounts.models import Player
from rooms.common import limits
from rooms.practice.models import Attempt, Progress, Tactic
from rooms.practice.services import hints, library
from rooms.review.models import Opinion
from tests.rooms.practice.support import Tab
from tests.support.history import account, begin
from tests.support.tactics import of_turns, shipped, with_another_win

pytestmark = pytest.mark.django_db
START = Progress().rating


def ratings(tactic):
    return Progress.objects.get().rating, Tactic.objects.get(code=tactic.id).rating


def next_code(client, after=""):
    return client.get("/practice/tactics/", {"after": after}).url.split("/")[-2]


def test_the_page_holds_no_answer_and_makes_no_guest(client):
    tactic = of_turns(2)
    page = client.get(Tab.of(client, tactic).url)
    assert tactic.solution[0] not in page.text
    assert not any(str(name) in page.text for name in hints.NAMES.values())
    assert page.context["exercise"]["moves"] == tactic.moves
    assert not Player.objects.exists()


def test_a_guest_solves_against_the_longest_defence_with_no_search(client):
    tactic = of_turns(3)
    tab = Tab.of(client, tactic)
    client.get(tab.url)
    with CaptureQueriesContext(connection) as queries:
        reply = tab.move(tactic.solution[0].upper())
    assert (reply["verdict"], reply["turn"]["line"]) == ("right", list(tactic.solution[:2]))
    assert len(queries) < 25
    assert client.get(tab.url).context["exercise"]["turn"] == reply["turn"]
    solved = tab.solve(tactic)
    assert str(hints.NAMES[tactic.themes[0]]) in solved["says"]
    mine, its = ratings(tactic)
    assert (solved["rating"], mine > START, its < tactic.rating) == (round(mine), True, True)
    assert client.get(tab.url).context["exercise"]["turn"]["line"] == []
    assert not Opinion.objects.exists()


def test_a_wrong_move_gets_its_refutation_and_only_the_first_try_is_rated(browser):
    tactic = of_turns(1)
    tab = Tab.of(browser, tactic)
    reply = tab.slip(tactic)
    move, answer = reply["turn"]["line"][:2]
    assert (reply["verdict"], answer) == ("wrong", tactic.answers[0][move].line[0])
    mine, its = after_the_slip = ratings(tactic)
    assert (mine < START, its > tactic.rating) == (True, True)
    assert tab.slip(tactic) == reply
    tab.solve(tactic)
    assert ratings(tactic) == after_the_slip


def test_a_request_that_is_sent_twice_gets_the_same_answer(browser):
    tactic = of_turns(2)
    tab, (first, reply, last) = Tab.of(browser, tactic), tactic.solution
    assert tab.move(first) == tab.move(first)
    assert tab.move(last, first, reply) == tab.move(last, first, reply)


def test_a_late_repeat_does_not_take_the_player_back(browser):
    tactic = of_turns(3)
    tab, line = Tab.of(browser, tactic), tactic.solution
    for ply in (0, 2, 0):
        tab.move(line[ply], *line[:ply])
    assert tab.move(line[4], *line[:4])["verdict"] == "solved"


def test_nobody_can_skip_ahead_or_learn_from_trying_to(browser):
    tactic = of_turns(2)
    tab, (first, reply, last) = Tab.of(browser, tactic), tactic.solution
    assert tab.move(last, first, reply) == tab.move(last, "a1", "a2") == tab.hint(3, first, reply)
    assert tab.move(last, first, reply)["code"] == "stale"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"move": "e99"},
        {"move": ["e2"]},
        {"move": "\0"},
        {"line": 3},
        {"level": 4},
        {"level": []},
    ],
)
def test_bad_fields_get_a_sentence_and_change_nothing(browser, fields):
    for action in ("move", "hint"):
        response = Tab.of(browser, of_turns(1)).post(action, **fields)
        assert (response.status_code, response.json()["error"][-1]) == (400, ".")
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("opinion", "verdict"), [(-8, "right"), (7, "wrong"), (0.99, "wrong"), (0.1, "unclear")]
)
def test_another_win_is_accepted_and_the_worker_judges_what_follows(
    browser, script, opinion, verdict
):
    tactic, other = with_another_win()
    tab = Tab.of(browser, tactic)
    tab.move(tactic.solution[0])
    reply = tab.move(other, *tactic.solution[:2])
    assert (reply["verdict"], Opinion.objects.count()) == ("right", 0)
    line = reply["turn"]["line"]
    position = Position.after(line, tactic.position)
    move = next(m for m in position.pawn_moves() if not is_plain_race(position.play(m)))
    script[" ".join([*line, move])] = opinion, None
    assert tab.move(move, *line)["verdict"] == verdict
    assert Attempt.objects.get().score == (0 if verdict == "wrong" else None)


def test_hints_go_from_the_idea_to_the_area_to_the_move(browser):
    tactic = of_turns(1)
    tab, [wall] = Tab.of(browser, tactic), tactic.solution
    idea = tab.hint(1)
    assert ({*idea["hint"]}, idea["rating"]) == ({"level", "says"}, START)
    area = tab.hint(2)
    assert (wall in str(area), area["rating"] < START) == (False, True)
    assert tab.hint(3)["hint"]["move"] == wall


def test_the_area_holds_the_wall_but_not_always_in_one_place():
    places = set()
    for tactic in (t for t in list(shipped().values())[:150] if len(t.solution[0]) == 3):
        wall = tactic.solution[0]
        low, high = hints.hint(2, tactic.position, wall, ())["area"]
        assert all(low[axis] <= wall[axis] < high[axis] for axis in (0, 1))
        places.add(tuple(ord(wall[axis]) - ord(low[axis]) for axis in (0, 1)))
    assert len(places) == 9


def test_a_solution_after_the_idea_scores_a_half(browser):
    tab = Tab.of(browser, tactic := of_turns(1))
    tab.hint(1)
    tab.solve(tactic)
    assert Attempt.objects.get().score == 0.5


def test_the_next_one_is_new_and_follows_the_rating(client, browser, ann):
    assert all(shipped()[next_code(client)].rating <= EASY for _ in range(10))
    Progress.objects.create(player=ann, rating=1500)
    assert all(1300 <= shipped()[next_code(browser)].rating <= 1500 for _ in range(10))
    first, second, third = list(shipped().values())[:3]
    Tactic.objects.exclude(code__in=[first.id, second.id, third.id]).update(is_withdrawn=True)
    for tactic in (second, first):
        Tab.of(browser, tactic).slip(tactic)
    assert (next_code(browser), next_code(browser, third.id)) == (third.id, second.id)
    Tactic.objects.update(is_withdrawn=True)
    assert browser.get("/practice/tactics/?after=%00").url == "/practice/"


def test_staff_see_a_tactic_and_withdraw_it_for_good(admin_client, client):
    tactic = of_turns(2)
    row, tab = Tactic.objects.get(code=tactic.id), Tab.of(client, tactic)
    tab.slip(tactic)
    listing = admin_client.get("/admin/practice/tactic/", {"q": tactic.id})
    assert [(it.tries, it.success) for it in listing.context["cl"].result_list] == [(1, 0)]
    page = admin_client.get(f"/admin/practice/tactic/{row.pk}/change/")
    assert " ".join(tactic.solution) in page.text
    admin_client.post("/admin/practice/tactic/", {"action": "withdraw", "_selected_action": row.pk})
    assert library.load_shipped() == 0
    assert (client.get(tab.url).status_code, tab.slip(tactic)["code"]) == (410, "no_tactic")
    admin_client.post(f"/admin/practice/tactic/{row.pk}/change/", {})
    assert client.get(tab.url).status_code == 200
    assert client.get("/practice/tactics/unknown/").status_code == 404


def test_a_tactic_gives_no_advice_on_a_live_game(browser, ann):
    tactic = of_turns(1)
    begin(ann, account("Bob"), start=Position.from_fen(tactic.position.fen))
    tab = Tab.of(browser, tactic)
    assert tab.hint(3)["code"] == tab.move(tactic.solution[0])["code"] == "live_game"


def test_moves_are_limited(browser, ann):
    limits.count(f"tactics:{ann.pk}", 0, amount=limits.TACTICS.per_player)
    assert Tab.of(browser, of_turns(1)).post("hint", level=1).status_code == 429
