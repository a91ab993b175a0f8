"""Actions and placements: the rules, and for a share of the inputs the play screen's address."""

import copy

from puzzles import catalogue, rules
from puzzles.models import Attempt, Puzzle
from puzzles.services import attempts, jobs
from rooms.accounts.models import Player
from tests.fuzz import mutate
from tests.fuzz.store import Store, assert_storable
from tests.support.history import browser_of

_WORDS = ["pass", "high", "step", "run", "shoot", "Alex", "Bex", "Rex", "L", "C", "A1", "f7", "G9"]


class Target:
    def __init__(self):
        self.positions = [
            (entry, rules.replay(entry.puzzle, line.placement, line.actions[:done]).state, action)
            for entry in catalogue.entries()
            for line in [entry.solution]
            for done, action in enumerate(line.actions)
        ]
        self.client, self.store = browser_of(Player.objects.create()), Store()
        self.versions = dict(Puzzle.objects.values_list("slug", "live"))
        jobs._wake = lambda queue: None  # No worker runs here.

    def make(self, random):
        index = random.randrange(len(self.positions))
        entry, _state, action = self.positions[index]
        spoil = mutate.value if random.random() < 0.1 else mutate.text
        placement = mutate.value(random, entry.solution.placement, _WORDS)
        body = self._command(random, entry, action) if random.random() < 0.04 else None
        return index, spoil(random, action, _WORDS), placement, body

    def _command(self, random, entry, action):
        name, square = random.choice([("Alex", "A1"), *entry.solution.placement.items()])
        sound = {"command": random.choice([*attempts.COMMANDS, "place", "act"])}
        sound |= {"revision": self._attempt(entry).revision, "action": action}
        sound |= {"name": name, "square": square}
        return mutate.encoded(random, mutate.document(random, sound, _WORDS))

    def _attempt(self, entry):
        version = self.versions[entry.puzzle.slug]
        return Attempt.objects.filter(version=version, is_open=True).first() or Attempt()

    def check(self, case):
        index, action, placement, body = case
        entry, state, _sound = self.positions[index]
        if body is not None:
            self._post(entry, body)
        before = copy.copy(state)
        try:
            rules.place(entry.puzzle, placement)
        except rules.BadPlacement as error:
            assert_storable(str(error.notice))
        try:
            outcome = rules.play(entry.puzzle, state, action)
        except rules.Rejected as error:
            assert_storable(str(error.notice))
            assert state == before
            return False
        assert rules.play(entry.puzzle, state, str(outcome.action)) == outcome
        return True

    def _post(self, entry, body):
        before = self.store.version()
        url = f"/puzzles/attempt/{self.versions[entry.puzzle.slug]}/list/"
        response = self.client.generic("POST", url, body, "application/json")
        assert response.status_code in {200, 400}
        if response.json().keys() & {"error", "rejection", "stale"}:
            assert self.store.version() == before
