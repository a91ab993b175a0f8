"""A tournament on PostgreSQL and Redis, with two web processes that both sweep."""

import json

from tests.load import tournament
from tests.support.site import Site

# All the games of a round end at the same moment.
AT_ONCE = """
import json, threading
from concurrent.futures import ThreadPoolExecutor
from rooms.services import commands, endings
from rooms.tournaments.services import organising
from tests.support.programs import wait_for
from tests.support.tournaments import Event

event, barrier = Event.of(8, rounds=2), threading.Barrier(4)
organising.start(event.code)

def resign(match):
    barrier.wait()
    commands.run(endings.resign, match.code, match.orange, 1)

with ThreadPoolExecutor(4) as threads:
    for number in (1, 2):
        list(threads.map(resign, wait_for(lambda: event.matches, f"round {number}")))
wait_for(lambda: event.state["status"] == "finished", "the end")
print(json.dumps([list(map(len, event.state["rounds"])), list(event.points.values())]))
"""


def test_rounds_are_paired_once_through_a_kill_and_games_that_end_together(stack, tmp_path):
    with Site(tmp_path, **stack.environment) as second:
        assert json.loads(stack.python(AT_ONCE)) == [[4, 4], [2, 2, 1, 1, 1, 1, 0, 0]]
        report = tournament.run([stack, second], count=7, rounds=2, think=0.05)
    assert tournament.is_sound(report, rounds=2), json.dumps(report)
