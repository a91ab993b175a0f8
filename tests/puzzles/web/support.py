"""Puzzles of the tests' own, and a player who plays them over HTTP."""

import copy
import json

from django.test import Client
from django.urls import reverse

from puzzles import days, rules, solver
from puzzles.models import Job, Puzzle, Version
from puzzles.services import authoring, worker

TRAP = {
    "format": 1,
    "slug": "trap",
    "title": "The trap",
    "attackers": [
        {"name": "Alex", "start": "D6", "passes": {"left": 3, "forward": 4}},
        {"name": "Bo", "start": {"lanes": ["left"], "thirds": ["defense"]}, "passes": {"right": 3}},
        {
            "name": "Cam",
            "start": {"lanes": ["center"], "thirds": ["offense"]},
            "badges": ["finisher"],
        },
    ],
    "goalkeeper": {"square": "C1", "covers": ["L"]},
    "defenders": [
        {
            "name": "Rex",
            "square": "F2",
            "reactions": [
                {"when": {"passer": "Alex"}, "then": {"shift": "backward"}, "once": True}
            ],
        },
        {
            "name": "Sol",
            "square": "A3",
            "reactions": [{"when": {"passer": "Bo"}, "then": {"shift": "forward"}}],
        },
    ],
}
LINE_UP = {"Bo": "B6", "Cam": "D2"}
PAR_LINE = ["pass Bo", "pass Alex", "pass Cam", "shoot C"]
LONG_LINE = ["pass Bo", "pass Alex", *PAR_LINE]


def trap(**changes):
    return {**copy.deepcopy(TRAP), **changes}


def draft(**changes):
    return authoring.create_draft(rules.parse_puzzle(trap(**changes)))


def prove(puzzle):
    """As the worker would, but without the wait for a child process."""
    found = solver.solve(puzzle.latest.parsed)
    solution = {"placement": found.placement, "actions": list(found.actions)}
    Version.objects.filter(pk=puzzle.latest_id).update(
        solved=True, par=found.moves, solution=solution
    )
    Job.objects.filter(version=puzzle.latest).delete()
    puzzle.refresh_from_db()
    return puzzle


def published(**changes):
    puzzle = prove(draft(**changes))
    authoring.publish(puzzle)
    return puzzle


def remove_defenders(puzzle):
    """An edit that brings par down to 2."""
    authoring.set_teams(puzzle, authoring.teams_of(rules.parse_puzzle(trap(defenders=[]))))
    return puzzle


def work_off(queue):
    while worker.run_next(queue):
        pass


class Tab:
    """One play screen. It remembers the revision that it last saw, as the page does."""

    def __init__(self, address, client=None):
        self.client = client or Client()
        if not isinstance(address, str):
            address = address.get_absolute_url()
        self.page = self.client.get(address)
        assert self.page.status_code == 200
        data = json.loads(json.dumps(self.page.context["data"]))
        self.url, self.state, self.teams = data["url"], data["state"], data["teams"]

    def send(self, command, **details):
        body = {"command": command, "revision": self.state["revision"], **details}
        response = self.client.post(self.url, body, content_type="application/json")
        assert response.status_code == 200
        self.state = response.json()["state"]
        return response.json()

    def refresh(self):
        self.state = self.client.get(self.url).json()["state"]
        return self.state

    def play(self, actions=(), placement=LINE_UP):
        for name, square in placement.items():
            assert "rejection" not in self.send("place", name=name, square=square)
        return self.act(*actions)

    def act(self, *actions):
        for action in actions:
            assert "rejection" not in self.send("act", action=action)
        return self

    def hint(self):
        self.send("hint")
        work_off("hints")
        return self.refresh()["hint"]

    @property
    def frames(self):
        return self.state["film"]["frames"]


def admin_url(name, *arguments):
    return reverse(f"admin:puzzles_{name}", args=arguments)


def living_in(zone, client=None):
    client = client or Client()
    client.cookies[days.COOKIE] = zone
    return client


def daily_only(slug, rating=20):
    puzzle = published(slug=slug, title=f"Secret {slug}")
    Puzzle.objects.filter(pk=puzzle.pk).update(daily_only=True)
    puzzle.versions.update(rating=rating)
    return Puzzle.objects.get(pk=puzzle.pk)
