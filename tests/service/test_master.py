"""Master in a worker process of its own."""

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
