"""Master in a worker process of its own."""

from contextlib import ExitStack

import psutil

from games.rules import Position
from tests.support.programs import wait_for
from tests.support.services import worker
from tests.support.visitor import Visitor


def test_master_wins_a_whole_game_from_a_separate_worker(stack):
    player = Visitor(stack.url)
    room = player.new_room("computer")
    with worker(stack), player.socket(room) as socket:
        game = socket.first["game"]
        while not game.get("ending"):
            ply = game["ply"]
            socket.send("move", game=1, ply=ply, move=game["pawn_moves"][0])
            while game["ply"] < ply + 2:
                game = socket.until("move", "snapshot")["game"]
    assert game["winner"] == "orange"
    assert Position.after(game["moves"]).winner == 1


def test_a_turn_survives_redis_being_down_and_coming_back_empty(stack):
    player = Visitor(stack.url)
    room = player.new_room("computer")
    with player.socket(room) as socket:
        stack.redis.process.kill()
        try:
            assert socket.command("move", ply=0, move="e2")["type"] == "ack"
        finally:
            stack.redis.start()
        assert socket.snapshot()["game"]["moves"] == ["e2"]
        with worker(stack):
            wait_for(lambda: socket.snapshot()["game"]["ply"] == 2, "Master's reply")


def test_a_worker_whose_slots_were_full_when_redis_died_takes_turns_again(stack, monkeypatch):
    monkeypatch.setitem(stack.environment, "WALLPASS_MASTER_THINK_MS", "1000")
    player = Visitor(stack.url)
    with ExitStack() as opened:
        sockets = [opened.enter_context(player.socket(player.new_room("computer"))) for _ in "abc"]

        def answered():
            return sum(socket.snapshot()["game"]["ply"] == 2 for socket in sockets)

        for socket in sockets:
            socket.command("move", ply=0, move="e2")
        master = opened.enter_context(worker(stack))
        wait_for(lambda: master.output().count("] received") >= 2, "a turn to wait in the worker")
        stack.redis.process.kill()
        try:
            wait_for(lambda: answered() >= 2, "the turns that the worker had")
        finally:
            stack.redis.start()
        wait_for(lambda: answered() == 3, "the turn that Redis lost")


def test_a_redis_that_hangs_holds_up_no_move(stack):
    player = Visitor(stack.url)
    computer, local = player.new_room("computer"), player.new_room("local")
    redis = psutil.Process(stack.redis.process.child.pid)
    with player.socket(computer) as against_master, player.socket(local) as other:
        redis.suspend()
        try:
            for socket in (against_master, other):
                assert socket.command("move", ply=0, move="e2")["type"] == "ack"
        finally:
            redis.resume()
        with worker(stack):
            wait_for(lambda: against_master.snapshot()["game"]["ply"] == 2, "Master's reply")
