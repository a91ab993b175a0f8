import json
from dataclasses import replace

import pytest
from channels.testing import WebsocketCommunicator
from django.db import OperationalError, connection

from config.routing import sockets
from rooms.accounts.identity import COOKIE, browser_key, new_token
from rooms.accounts.models import Player
from rooms.common import limits
from rooms.notices.services import inbox
from rooms.realtime import broadcast
from rooms.realtime.database import in_database
from rooms.services import commands, moves
from tests.support.rooms import Match, everything_stored

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20
E2 = {"type": "move", "game": 1, "ply": 0, "move": "e2"}


@pytest.fixture
def room():
    match = Match.online()
    match.tokens = {who: new_token() for who in ("blue", "orange", "stranger")}
    ids = {"blue": match.blue, "orange": match.orange, "stranger": Player.objects.create().pk}
    for who, token in match.tokens.items():
        Player.objects.filter(pk=ids[who]).update(token_hash=browser_key({COOKIE: token}))
    return match


def dial(path, token="", origin="http://localhost:8000", host="localhost:8000"):
    headers = {"host": host, "origin": origin, "cookie": f"{COOKIE}={token}"}
    return WebsocketCommunicator(
        sockets, path, [(k.encode(), v.encode()) for k, v in headers.items()]
    )


async def until(socket, kind):
    while (message := await socket.receive_json_from(PATIENCE))["type"] != kind:
        pass
    return message


@pytest.fixture
async def connect(room):
    opened = []

    async def connect(who):
        socket = dial(f"/ws/room/{room.code}/", room.tokens.get(who, ""))
        assert (await socket.connect(PATIENCE))[0]
        opened.append(socket)
        socket.seats = (await until(socket, "hello"))["seats"]
        socket.first = await until(socket, "snapshot")
        return socket

    yield connect
    for socket in opened:
        await socket.disconnect(timeout=PATIENCE)


async def test_a_move_reaches_the_opponent_the_other_tab_and_a_spectator(connect):
    everyone = [await connect(who) for who in ("blue", "blue", "orange", "visitor")]
    assert [socket.seats for socket in everyone] == [[0], [0], [1], []]
    await everyone[0].send_json_to({**E2, "id": 7})
    ack = await until(everyone[0], "ack")
    assert ack["id"] == 7
    for socket in everyone[1:]:
        push = await until(socket, "move")
        assert (push["move"], push["version"]) == ("e2", ack["version"])


async def test_a_lost_push_shows_in_the_heartbeat_and_a_sync_mends_it(room, connect, monkeypatch):
    socket = await connect("orange")
    monkeypatch.setattr(broadcast, "_after_commit", lambda *_: None)
    await in_database(room.play, "e2")
    await socket.send_json_to({"type": "ping"})
    assert (await until(socket, "pong"))["version"] == socket.first["version"] + 1
    await socket.send_json_to({"type": "sync"})
    assert (await until(socket, "snapshot"))["game"]["moves"] == ["e2"]


BAD_MESSAGES = [
    ("", "malformed"),
    ("{", "malformed"),
    ("[]", "malformed"),
    ("[" * 1000, "malformed"),
    (b"\xff", "malformed"),
    ({"type": ["move"]}, "malformed"),
    ({"type": "push", "text": "x", "game": 1}, "malformed"),
    ({"type": "resign"}, "malformed"),
    ({**E2, "game": True}, "malformed"),
    ({**E2, "ply": 0.0}, "malformed"),
    ({**E2, "ply": -1}, "malformed"),
    ({**E2, "ply": 10**30}, "malformed"),
    ({**E2, "move": None}, "malformed"),
    ({**E2, "id": {}}, "malformed"),
    ({**E2, "padding": "x" * 2000}, "too_large"),
    ({**E2, "move": "e2\0\ud800"}, "malformed_move"),
    ({**E2, "move": "e3"}, "illegal_move"),
    ({**E2, "ply": 2}, "stale"),
]


async def test_a_bad_message_gets_a_coded_sentence_and_changes_nothing(connect):
    socket = await connect("blue")
    before = await in_database(everything_stored)
    for message, code in BAD_MESSAGES:
        if isinstance(message, bytes):
            await socket.send_to(bytes_data=message)
        else:
            text = message if isinstance(message, str) else json.dumps(message)
            await socket.send_input({"type": "websocket.receive", "text": text})
        error = await until(socket, "error")
        assert (error["code"], error["message"][-1]) == (code, "."), message
    assert await in_database(everything_stored) == before
    await socket.send_json_to(E2)
    assert (await until(socket, "move"))["move"] == "e2"


@pytest.mark.parametrize("who", ["stranger", "visitor"])
async def test_a_spectator_can_change_nothing(connect, who):
    before = await in_database(everything_stored)
    socket = await connect(who)
    for kind in commands.BY_NAME:
        await socket.send_json_to({**E2, "type": kind, "times_given": 0})
        assert (await until(socket, "error"))["code"] == "not_seated"
    assert await in_database(everything_stored) == before


async def test_a_database_fault_is_an_error_that_can_be_retried(connect, monkeypatch):
    def fail(*_, **__):
        raise OperationalError

    socket = await connect("blue")
    with monkeypatch.context() as patch:
        patch.setattr(moves, "store_new_moves", fail)
        await socket.send_json_to(E2)
        assert (await until(socket, "error"))["code"] == "unavailable"
    await socket.send_json_to(E2)
    assert (await until(socket, "move"))["move"] == "e2"


async def test_each_player_sees_the_other_come_and_go(room, connect):
    async def orange_is(connected):
        while ((await until(blue, "snapshot"))["seats"][1]["away_ms"] is None) != connected:
            pass

    blue = await connect("blue")
    assert blue.first["seats"][1]["away_ms"] is not None
    orange = await connect("orange")
    await orange_is(connected=True)
    await orange.disconnect(timeout=PATIENCE)
    await orange_is(connected=False)


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.example"},
        {"origin": "http://localhost:9999"},
        {"origin": "null"},
        {"origin": "http://["},
        {"origin": "http://rebound.example", "host": "rebound.example"},
    ],
)
async def test_a_socket_from_another_origin_is_refused(room, headers):
    socket = dial(f"/ws/room/{room.code}/", room.tokens["blue"], **headers)
    assert not (await socket.connect(PATIENCE))[0]
    await socket.disconnect(timeout=PATIENCE)


async def test_an_https_site_refuses_a_socket_from_its_http_namesake(room, settings):
    settings.IS_DEPLOYED = True
    for scheme in ("http", "https"):
        socket = dial(f"/ws/room/{room.code}/", origin=f"{scheme}://localhost:8000")
        assert (await socket.connect(PATIENCE))[0] == (scheme == "https")
        await socket.disconnect(timeout=PATIENCE)


async def test_an_unknown_room_says_so_and_closes():
    socket = dial("/ws/room/nosuchroom/")
    await socket.connect(PATIENCE)
    assert (await until(socket, "error"))["code"] == "no_room"
    assert (await socket.receive_output(PATIENCE))["code"] == 4004
    await socket.disconnect(timeout=PATIENCE)


async def test_rematches_are_limited_with_no_transaction_open(room, connect, monkeypatch):
    real_count, in_transaction = limits.count, []

    def count(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return real_count(*arguments)

    blue = await connect("blue")
    monkeypatch.setattr(limits, "ROOMS", replace(limits.ROOMS, per_player=1))
    monkeypatch.setattr(limits, "count", count)
    for kind in ("resign", "offer_rematch", "cancel_rematch"):
        await blue.send_json_to({"type": kind, "game": 1})
        await until(blue, "ack")
    before = await in_database(everything_stored)
    await blue.send_json_to({"type": "offer_rematch", "game": 1})
    assert (await until(blue, "error"))["code"] == "too_many_games"
    assert await in_database(everything_stored) == before
    assert in_transaction == [False, False]


@pytest.mark.parametrize(
    ("code", "pings_since", "told"),
    [(1006, False, {"your_move"}), (1006, True, set()), (1001, False, set())],
)
async def test_only_a_line_that_drops_unheard_makes_a_notice(
    room, connect, code, pings_since, told
):
    await in_database(room.play, "e2")
    socket = await connect("blue")
    await in_database(room.play, "e8")
    if pings_since:
        await socket.send_json_to({"type": "ping"})
        await until(socket, "pong")
    await socket.disconnect(code, PATIENCE)
    assert await in_database(lambda: {each.kind for each in inbox.notices_of(room.blue)}) == told
