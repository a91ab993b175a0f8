"""Rooms on PostgreSQL and Redis, with the two players on different web processes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Barrier

import psycopg
import pytest

from tests.support.programs import wait_for
from tests.support.records import BLUE_WINS
from tests.support.site import Site
from tests.support.visitor import Visitor

ROUNDS = 5
SET_FLAGS = """
from datetime import timedelta
from django.utils import timezone
from rooms.models import Game
moment = timezone.now() + timedelta(seconds=1.5)
for code, spare in {}.items():
    flag = moment + timedelta(seconds=spare)
    game = Game.objects.filter(room__code=code)
    game.update(due_at=flag, turn_started_at=flag - timedelta(minutes=3))
print(moment.timestamp())
"""


@pytest.fixture(scope="module")
def second(stack, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("second"), **stack.environment) as site:
        yield site


def together(*actions):
    start = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda action: (start.wait(), action())[1], actions))


def seated_pair(stack, **terms):
    host, friend = Visitor(stack.url), Visitor(stack.url)
    room = host.new_room("online", **terms)
    friend.post(f"{room}join/")
    return room, host, friend


def test_a_whole_game_crosses_between_processes(stack, second):
    room, host, friend = seated_pair(stack)
    with host.socket(room) as blue, friend.socket(room, second.url) as orange:
        for ply, move in enumerate(BLUE_WINS[:-1]):
            (blue, orange)[ply % 2].send("move", game=1, ply=ply, move=move)
            assert [socket.until("move")["move"] for socket in (blue, orange)] == [move, move]
        blue.send("move", game=1, ply=14, move=BLUE_WINS[-1])
        game = orange.until("snapshot")["game"]
    assert (game["moves"], game["winner"]) == (BLUE_WINS, "blue")


def test_of_two_people_racing_to_join_one_is_seated(stack, second):
    host, rivals = Visitor(stack.url), [Visitor(stack.url), Visitor(second.url)]
    for _ in range(ROUNDS):
        room = host.new_room("online")
        together(*(lambda rival=rival, room=room: rival.post(f"{room}join/") for rival in rivals))
        with rivals[0].socket(room) as one, rivals[1].socket(room) as other:
            assert sorted([one.seats, other.seats]) == [[], [1]]


def test_two_simultaneous_rematch_offers_make_one_game(stack, second):
    room, host, friend = seated_pair(stack)
    with host.socket(room) as one, friend.socket(room, second.url) as other:
        for number in range(1, ROUNDS + 1):
            one.command("resign", number)
            answers = together(
                *(
                    lambda s=s, number=number: s.command("offer_rematch", number)
                    for s in (one, other)
                )
            )
            assert [answer["type"] for answer in answers] == ["ack", "ack"]
            game = one.snapshot()["game"]
            assert (game["number"], game["seats"]["blue"]) == (number + 1, number % 2)


@pytest.mark.parametrize(("rival", "outcomes"), [("e2", ["ack", "ack"]), ("d1", ["ack", "stale"])])
def test_two_tabs_make_one_move(stack, second, rival, outcomes):
    for _ in range(ROUNDS):
        room, host, _friend = seated_pair(stack)
        with host.socket(room) as one, host.socket(room, second.url) as other:
            answers = together(
                lambda: one.command("move", ply=0, move="e2"),
                lambda: other.command("move", ply=0, move=rival),
            )
            assert sorted(answer.get("code", "ack") for answer in answers) == outcomes
            assert one.snapshot()["game"]["moves"] == [
                "e2" if answers[0]["type"] == "ack" else rival
            ]


def test_a_move_against_the_flag_either_stands_or_loses_on_time(stack, second):
    """One move is surely late and one surely in time. The rest arrive about as their flags fall."""
    spare_seconds = [-100, -0.5, -0.05, 0, 0.02, 0.05, 0.1, 0.3, 100]
    with ExitStack() as sockets:
        codes, blues = [], []
        for _ in spare_seconds:
            room, host, friend = seated_pair(stack, time_control="3+2")
            blue = sockets.enter_context(host.socket(room, second.url))
            orange = sockets.enter_context(friend.socket(room))
            blue.command("move", ply=0, move="e2")
            orange.command("move", ply=1, move="e8")
            codes.append(room.split("/")[-2])
            blues.append(blue)
        moment = float(stack.python(SET_FLAGS.format(dict(zip(codes, spare_seconds, strict=True)))))
        time.sleep(max(0, moment - time.time()))
        answers = together(*(partial(blue.command, "move", ply=2, move="e3") for blue in blues))
        games = [blue.snapshot()["game"] for blue in blues]
    outcomes = [
        (answer.get("code", "ack"), game["moves"][2:], game["ending"], game["winner"])
        for answer, game in zip(answers, games, strict=True)
    ]
    stands, loses = ("ack", ["e3"], None, None), ("game_over", [], "time", "orange")
    assert (outcomes[0], outcomes[-1]) == (loses, stands)
    assert all(outcome in (stands, loses) for outcome in outcomes), outcomes


def test_refunding_an_outage_locks_rooms_in_order_of_code(stack):
    """In any other order it would deadlock with the sockets that are coming back."""
    first, *rest = sorted(seated_pair(stack)[0].split("/")[-2] for _ in range(12))
    lock = "SELECT 1 FROM rooms_room WHERE code = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED"
    waiting = "SELECT 1 FROM pg_locks WHERE %s = ANY(pg_blocking_pids(pid))"
    url = stack.environment["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as watcher, psycopg.connect(url) as holder:
        wait_for(lambda: holder.execute(lock, [[first]]).rowcount, "the first room")
        watcher.execute("UPDATE rooms_pulse SET at = at - interval '11 minutes'")
        pid = holder.info.backend_pid
        wait_for(lambda: watcher.execute(waiting, [pid]).rowcount, "the sweep to want that room")
        assert holder.execute(lock, [rest]).rowcount == len(rest)


def test_no_command_is_refused_because_a_kept_connection_has_died(stack):
    room, host, _friend = seated_pair(stack)
    others = (
        "SELECT pid FROM pg_stat_activity WHERE datname = 'wallpass' AND pid <> pg_backend_pid()"
    )
    with host.socket(room) as blue:
        with psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True) as database:
            database.execute(f"SELECT pg_terminate_backend(pid) FROM ({others}) AS others")
        answers = [blue.command(kind) for kind in ["offer_draw", "cancel_draw"] * 4]
    assert [answer.get("code", "ack") for answer in answers] == ["ack"] * 8


def test_a_move_made_as_postgresql_dies_does_not_lose_on_time(stack):
    room, host, friend = seated_pair(stack, time_control="3+2")
    with host.socket(room) as blue, friend.socket(room) as orange:
        assert blue.command("move", ply=0, move="e2")["type"] == "ack"
        assert orange.command("move", ply=1, move="e8")["type"] == "ack"
        stack.python(SET_FLAGS.format({room.split("/")[-2]: 3}))
        stack.postgres.process.kill()
        blue.send("move", game=1, ply=2, move="e3")
        time.sleep(4.5)
        stack.postgres.start()
        if blue.until("ack", "error").get("code") == "unavailable":
            blue.command("move", ply=2, move="e3")
        game = blue.snapshot()["game"]
    assert (game["moves"][2:], game["ending"]) == (["e3"], None)
