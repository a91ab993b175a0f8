"""Puzzle files: the reader, and for a share of the inputs the admin's import page too."""

import json
from io import BytesIO

from django.test import Client

from puzzles import catalogue, rules
from puzzles.services import jobs
from rooms.accounts.models import User
from tests.fuzz import mutate
from tests.fuzz.store import Store, assert_storable

_WORDS = [*rules.BADGES, *rules.DIRECTIONS, *rules.LANES, *rules.THIRDS, "A1", "f7", "G9", "Alex"]
_WORDS += ["L", "name", "hint", "when", "then", "once", "shift", "move", "cut", "press", "passer"]


class Target:
    def __init__(self):
        self.seeds = [rules.to_data(entry.puzzle) for entry in catalogue.entries()]
        self.client, self.store = Client(), Store()
        self.client.force_login(User.objects.create_superuser("author"))
        jobs._wake = lambda queue: None  # No worker runs here.

    def make(self, random):
        sound = random.choice(self.seeds)
        if random.random() < 0.1:
            sound = [sound, random.choice(self.seeds)]
        source = mutate.document(random, sound, _WORDS)
        if random.random() < 0.05:
            source += "\n" + json.dumps(random.choice(self.seeds))
        return mutate.encoded(random, source), random.random() < 0.02

    def check(self, case):
        data, is_uploaded = case
        if is_uploaded:
            self._import(data)
        try:
            puzzles = rules.read_puzzles(data)
        except rules.InvalidPuzzle as error:
            assert_storable(*(problem.describe(str) for problem in error.problems))
            return False
        for puzzle in puzzles:
            names = [player.name for player in (*puzzle.attackers, *puzzle.defenders)]
            assert_storable(puzzle.slug, puzzle.title, puzzle.hint, *names)
            assert rules.read_puzzle(rules.dump_puzzle(puzzle).encode()) == puzzle
        return True

    def _import(self, data):
        before = self.store.version()
        fields = {"file": BytesIO(data), "replace": "on"}
        response = self.client.post("/admin/puzzles/puzzle/import/", fields)
        if response.status_code != 302:
            assert response.status_code == 200
            assert self.store.version() == before
        self.client.cookies.pop("messages", None)
