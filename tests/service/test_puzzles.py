"""Hints and authors' solves in worker processes of their own."""

import json
import re
from urllib.request import Request

import pytest

from tests.puzzles.web.support import trap
from tests.support.programs import wait_for
from tests.support.services import worker
from tests.support.visitor import Visitor

MAKE_AUTHOR = """
from rooms.accounts.models import User
User.objects.create_superuser("author", password="a long password")
"""
HINT = "Pass to Alex. Par is out of reach: this way takes 6 moves in all."


class Attempt(Visitor):
    def __init__(self, url, slug):
        super().__init__(url)
        page = self.get(f"/puzzles/play/{slug}/")
        data = json.loads(re.search(r'id="puzzle-data"[^>]*>(.*?)</script>', page)[1])
        self.path, self.state = data["url"], data["state"]

    def send(self, command, **details):
        body = json.dumps({"command": command, "revision": self.state["revision"], **details})
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Content-Type": "application/json"}
        with self._opener.open(Request(self.url + self.path, body.encode(), headers)) as reply:
            self.state = json.load(reply)["state"]

    def has_hint(self):
        self.state = json.loads(self.get(self.path))["state"]
        return not self.state["hint"]["pending"]


@pytest.fixture
def attempt(stack):
    """Off the stored solution, so that only the solver can give a hint."""
    attempt = Attempt(stack.url, "only-once")
    attempt.send("place", name="Bo", square="B6")
    attempt.send("place", name="Cam", square="D2")
    for name in ("Bo", "Alex", "Bo"):
        attempt.send("act", action=f"pass {name}")
    return attempt


def test_a_hint_comes_from_a_separate_worker(stack, attempt):
    with worker(stack, "hints"):
        attempt.send("hint")
        wait_for(attempt.has_hint, "the hint")
    assert (attempt.state["hint"]["text"], attempt.state["hinted"]) == (HINT, True)


def test_a_hint_survives_redis_being_down_and_coming_back_empty(stack, attempt):
    stack.redis.process.kill()
    try:
        attempt.send("hint")
    finally:
        stack.redis.start()
    assert not attempt.has_hint()
    assert not attempt.state["hinted"]
    with worker(stack, "hints"):
        wait_for(attempt.has_hint, "the hint")
    assert attempt.state["hint"]["text"] == HINT


def test_a_puzzle_saved_in_the_admin_is_solved_by_a_separate_worker(stack):
    stack.python(MAKE_AUTHOR)
    author = Visitor(stack.url)
    author.post("/admin/login/", username="author", password="a long password", next="/admin/")
    fields = {"title": "Queued", "slug": "queued", "order": 1, "teams": json.dumps(trap())}
    editor = author.post("/admin/puzzles/puzzle/add/", **fields)
    assert "Solving…" in author.get(editor)
    with worker(stack, "puzzles"):
        wait_for(lambda: "What makes a good puzzle" in author.get(editor), "the report")
    page = author.get(editor)
    assert "Par 4, proven." in page
    version = re.search(r'name="version" value="(\d+)"', page)[1]
    author.post(editor.replace("change/", "do/publish/"), version=version)
    assert Attempt(stack.url, "queued").state["places"].keys() == {"Bo", "Cam"}
