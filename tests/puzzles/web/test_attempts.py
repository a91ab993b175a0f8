import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from puzzles.models import Attempt, Score
from puzzles.services import attempts
from rooms.accounts.models import Player
from tests.puzzles.web.support import LONG_LINE, PAR_LINE, Tab, published


def test_a_goal_is_recorded_and_the_best_only_improves(puzzle):
    tab = Tab(puzzle).play(LONG_LINE)
    assert (tab.state["status"], tab.state["best"]) == ("goal", {"moves": 6, "hinted": False})
    for line in (PAR_LINE, LONG_LINE):
        tab.send("retry")
        assert tab.act(*line).state["best"]["moves"] == 4


def test_looking_stores_nothing(puzzle):
    Tab(puzzle).refresh()
    assert not Player.objects.exists()
    assert not Attempt.objects.exists()


def test_a_reload_finds_the_attempt_and_a_stranger_does_not(puzzle):
    tab = Tab(puzzle).play(["pass Bo"])
    assert Tab(puzzle, tab.client).state == tab.state
    assert Tab(puzzle).state["film"]["start"]["attackers"] == {"Alex": "D6"}


def test_a_second_tab_is_told_where_the_attempt_stands(puzzle):
    first = Tab(puzzle).play()
    second = Tab(puzzle, first.client)
    first.act("pass Bo")
    assert second.send("act", action="pass Cam")["stale"]
    assert second.state == first.state


@pytest.mark.django_db(transaction=True)
def test_the_same_request_sent_many_times_at_once_counts_once(puzzle):
    tab = Tab(puzzle).play(PAR_LINE[:3])
    body = {"command": "undo", "revision": tab.state["revision"]}

    def send(_):
        client = Client()
        client.cookies = tab.client.cookies
        try:
            return client.post(tab.url, body, content_type="application/json").json()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(send, range(4)))
    assert sum("stale" not in reply for reply in replies) == 1
    assert Attempt.objects.get().actions == PAR_LINE[:2]


def test_a_rejection_costs_nothing_and_marks_its_square(puzzle):
    tab = Tab(puzzle).play(placement={"Cam": "D1"})
    before = tab.state
    rejection = tab.send("act", action="pass Cam")["rejection"]
    assert (rejection["code"], rejection["square"]) == ("pass_range", "D1")
    assert tab.state == before


def test_a_sprung_trap_shows_the_reaction_and_can_be_taken_back(puzzle):
    tab = Tab(puzzle).play(["pass Cam"])
    (frame,) = tab.frames
    assert tab.state["status"] == "lost"
    assert [(it["name"], it["to"]) for it in frame["reactions"]] == [("Rex", "F3")]
    assert (frame["loss"]["code"], frame["loss"]["square"]) == ("offside_trap", "D2")
    assert frame["scene"]["used"] == {"Rex": [0], "Sol": []}
    assert tab.send("act", action="shoot C")["rejection"]["code"] == "over"
    tab.send("undo")
    assert tab.act(*PAR_LINE).state["status"] == "goal"


def test_the_options_do_not_say_which_pass_would_fail(puzzle):
    safe, fatal = Tab(puzzle).play().state["options"]
    assert (safe["action"], fatal["action"]) == ("pass Bo", "pass Cam")
    assert safe.keys() == fatal.keys() == {"action", "kind", "actor", "square", "text"}


def test_retry_keeps_the_placement_and_the_old_attempt(puzzle):
    tab = Tab(puzzle).play(["pass Cam"])
    tab.send("retry")
    assert tab.state["film"]["start"]["attackers"] == {"Alex": "D6", "Bo": "B6", "Cam": "D2"}
    assert [it.status for it in Attempt.objects.order_by("pk")] == ["offside_trap", "playing"]


def test_undoing_a_goal_keeps_it(puzzle):
    tab = Tab(puzzle).play(PAR_LINE)
    tab.send("undo")
    assert (len(tab.frames), tab.state["best"]["moves"]) == (3, 4)
    assert Attempt.objects.filter(status="goal").count() == 1


def test_placement_can_be_changed_until_the_first_action(puzzle):
    tab = Tab(puzzle).play()
    tab.send("place", name="bo", square="a6")
    assert tab.state["film"]["start"]["attackers"]["Bo"] == "A6"
    tab.send("place", name="Cam", square=None)
    assert tab.state["unready"]["code"] == "no_finisher"
    assert tab.send("act", action="pass Bo")["rejection"]["code"] == "no_finisher"
    assert tab.send("place", name="Cam", square="D4")["rejection"]["code"] == "outside_area"
    tab.play(["pass Bo"])
    assert tab.send("place", name="Cam", square="E2")["rejection"]["code"] == "under_way"


def test_a_stuck_attempt_says_so():
    alex = {"name": "Alex", "start": "D2", "passes": {"left": 1}, "badges": ["finisher", "step"]}
    tab = Tab(published(attackers=[alex], defenders=[]))
    assert not tab.state["stuck"]
    assert tab.act("step D3").state["stuck"]


def test_an_endless_attempt_is_refused_in_words(puzzle, monkeypatch):
    monkeypatch.setattr(attempts, "MAX_ACTIONS", 2)
    tab = Tab(puzzle).play(PAR_LINE[:2])
    assert tab.send("act", action="pass Cam")["rejection"]["code"] == "too_long"


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[" * 50_000, b'{"command": "win", "revision": 0}', b'{"command": "act"}'],
    ids="12345",
)
def test_what_is_no_command_is_a_bad_request(puzzle, body):
    tab = Tab(puzzle)
    assert tab.client.post(tab.url, body, content_type="application/json").status_code == 400


@pytest.mark.parametrize(
    "value", ["\0", "\ud800", 10**40, ["D2"], {"a": 1}, "x" * 999], ids="123456"
)
def test_absurd_values_are_rejections(puzzle, value):
    tab = Tab(puzzle).play()
    assert "rejection" in tab.send("act", action=value)
    assert "rejection" in tab.send("place", name=value, square="A6")
    assert "rejection" in tab.send("place", name="Bo", square=value)


def test_a_score_cannot_be_claimed(puzzle):
    tab = Tab(puzzle).play()
    tab.send("act", action="pass Bo", status="goal", moves=1, actions=PAR_LINE)
    assert len(tab.frames) == 1
    assert not Score.objects.exists()


def test_unknown_addresses_are_not_found(puzzle, client):
    here = f"/puzzles/attempt/{puzzle.live_id}"
    for path in (
        f"{here}/test/",
        f"{here}/2031-13-45/",
        f"/puzzles/attempt/{10**30}/list/",
        "/puzzles/play/nothing/",
    ):
        assert client.get(path).status_code == 404


def test_a_command_needs_the_csrf_token(puzzle):
    tab = Tab(puzzle, Client(enforce_csrf_checks=True))
    body = json.dumps({"command": "retry", "revision": 0})
    assert tab.client.post(tab.url, body, content_type="application/json").status_code == 403


def test_the_list_goes_by_difficulty_and_marks_goals_and_pars(client):
    hard, goal, par = (published(slug=slug, title=f"<i>{slug}") for slug in ("hard", "goal", "par"))
    hard.level = 3
    hard.save()
    Tab(goal, client).play(LONG_LINE)
    assert Tab(par, client).play(PAR_LINE).page.context["next"] == hard
    page = client.get("/puzzles/")
    groups = [(it.level.name, [row.mark for row in it.rows]) for it in page.context["groups"]]
    assert groups == [("EASY", ["goal", "par"]), ("HARD", [""])]
    assert "Best 6" in client.get("/puzzles/?level=easy").text
    assert "&lt;i&gt;hard" in page.text
    assert "<i>" not in page.text


def test_the_state_names_the_reactions_that_a_legal_pass_would_set_off(puzzle):
    tab = Tab(puzzle)
    assert not any(tab.state["armed"].values())
    assert tab.play().state["armed"] == {"Rex": [0], "Sol": []}
    assert tab.act("pass Bo").state["armed"] == {"Rex": [], "Sol": [0]}
    assert tab.act("pass Alex").state["armed"] == {"Rex": [], "Sol": []}
