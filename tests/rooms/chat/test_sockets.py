import json

import pytest

from rooms.accounts.identity import COOKIE, browser_key, new_token
from rooms.accounts.models import Player
from rooms.chat.models import Message
from rooms.chat.services import writing
from rooms.realtime import broadcast, rate_limit
from rooms.realtime.database import in_database
from tests.rooms.test_sockets import E2, PATIENCE, dial, until
from tests.support.rooms import Match, guest

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def room():
    match = Match.online()
    ids = {"blue": match.blue, "orange": match.orange, "stranger": guest().pk}
    match.tokens = {who: new_token() for who in ids}
    for who, token in match.tokens.items():
        Player.objects.filter(pk=ids[who]).update(token_hash=browser_key({COOKIE: token}))
    return match


@pytest.fixture
async def connect(room):
    opened = []

    async def connect(who):
        socket = dial(f"/ws/room/{room.code}/", room.tokens.get(who, ""))
        assert (await socket.connect(PATIENCE))[0]
        opened.append(socket)
        assert (await socket.receive_json_from(PATIENCE))["type"] == "hello"
        socket.first = await until(socket, "snapshot")
        socket.greeting = await heard(socket)
        return socket

    yield connect
    for socket in opened:
        await socket.disconnect(timeout=PATIENCE)


async def heard(socket):
    """All but snapshots that the socket has been sent so far, ending with a pong."""
    await socket.send_json_to({"type": "ping"})
    messages = [await socket.receive_json_from(PATIENCE)]
    while messages[-1]["type"] != "pong":
        messages.append(await socket.receive_json_from(PATIENCE))
    return [message for message in messages if message["type"] != "snapshot"]


def types(messages):
    return [message["type"] for message in messages]


async def answer(socket, **message):
    await socket.send_json_to({"type": "say", **message})
    while (reply := await socket.receive_json_from(PATIENCE))["type"] not in ("ack", "error"):
        pass
    return reply


async def test_a_message_reaches_both_players_tabs_and_leaves_the_version_alone(connect):
    blue, other_tab, orange = [await connect(who) for who in ("blue", "blue", "orange")]
    version = orange.greeting[-1]["version"]
    assert await answer(blue, id=1, text="hi") == {"type": "ack", "id": 1, "version": version}
    for socket in (blue, other_tab, orange):
        said = await until(socket, "said")
        assert said == {"type": "said", "number": 1, "seat": 0, "text": "hi", "at": said["at"]}
    await answer(orange, phrase="good_luck")
    said = await until(blue, "said")
    assert (said["number"], said["seat"], said["phrase"]) == (2, 1, "good_luck")
    assert "text" not in said
    assert await heard(blue) == [{"type": "pong", "version": version}]


async def test_a_new_socket_is_sent_the_chat_only_if_there_is_one(connect):
    blue = await connect("blue")
    assert types(blue.greeting) == ["pong"]
    await answer(blue, text="hi")
    chat, _pong = (await connect("orange")).greeting
    assert [(each["seat"], each["text"]) for each in chat["messages"]] == [(0, "hi")]


@pytest.mark.parametrize("who", ["stranger", "visitor"])
async def test_a_spectator_neither_reads_nor_writes(connect, who):
    blue, spectator = await connect("blue"), await connect(who)
    await answer(blue, text="secret")
    await until(blue, "said")
    assert types(await heard(spectator)) == types((await connect(who)).greeting) == ["pong"]
    for kind in ("say", "sync_chat", "read_chat", "mute_chat"):
        reply = await answer(spectator, type=kind, text="hi", number=1, muted=True)
        assert reply["code"] == "not_seated"
    assert set((await heard(spectator))[-1]) == {"type", "version", "watchers"}


async def test_a_lost_push_shows_in_the_heartbeat(room, connect, monkeypatch):
    orange = await connect("orange")
    await orange.send_json_to({"type": "sync_chat"})
    assert (await until(orange, "chat"))["last"] == 0
    monkeypatch.setattr(broadcast, "_after_commit", lambda *_: None)
    await in_database(writing.say, room.code, room.blue, text="hi")
    assert [(each["type"], each["chat"]) for each in await heard(orange)] == [("pong", 1)]


async def test_a_repeat_on_a_new_socket_is_acknowledged_and_stored_once(connect):
    orange = await connect("orange")
    for _try in range(2):
        assert (await answer(await connect("blue"), text="hi", key="k1"))["type"] == "ack"
    said, _pong = await heard(orange)
    assert "key" not in said
    assert await in_database(Message.objects.count) == 1


async def test_muting_stops_the_pushes_and_tells_only_ones_own_tabs(connect):
    blue, orange, other_tab = [await connect(who) for who in ("blue", "orange", "orange")]
    await answer(orange, type="mute_chat", muted=True)
    assert (await answer(blue, text="hi"))["type"] == "ack"
    assert types(await heard(blue)) == ["said", "pong"]
    assert types(await heard(other_tab)) == ["chat_changed", "pong"]


async def test_300_escaped_emoji_get_through(connect):
    blue = await connect("blue")
    message = {"id": 2**31 - 1, "text": "😀" * 300, "key": "k" * 40}
    assert len(json.dumps(message)) > 3600
    assert (await answer(blue, **message))["type"] == "ack"
    assert (await until(blue, "said"))["text"] == "😀" * 300


BAD_MESSAGES = [
    ({}, "malformed"),
    ({"text": 7}, "malformed"),
    ({"text": ["hi"]}, "malformed"),
    ({"phrase": "Anything I like"}, "malformed"),
    ({"phrase": {}}, "malformed"),
    ({"phrase": "hello", "text": "hi"}, "malformed"),
    ({"text": "hi", "key": "\0"}, "malformed"),
    ({"text": "hi", "key": "k" * 41}, "malformed"),
    ({"text": " \u200b\0\ud800"}, "empty"),
    ({"text": "x" * 301}, "too_long"),
    ({"text": "😀" * 301}, "too_long"),
    ({"text": "x" * 5000}, "too_large"),
    ({"type": "mute_chat", "muted": 1}, "malformed"),
    ({"type": "read_chat", "number": 2**40}, "malformed"),
    ({"type": "sync_chat", "before": "1"}, "malformed"),
]


async def test_a_bad_message_gets_a_coded_sentence_and_stores_nothing(connect):
    blue = await connect("blue")
    for message, code in BAD_MESSAGES:
        error = await answer(blue, **message)
        assert (error["code"], error["message"][-1]) == (code, "."), message
    assert await in_database(Message.objects.count) == 0


async def test_too_much_chat_is_refused_and_a_move_still_goes_through(connect, monkeypatch):
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 0)
    monkeypatch.setattr(writing, "RATES", {600: 3})
    blue = await connect("blue")
    codes = [(await answer(blue, text="hi")).get("code") for _ in range(rate_limit.BURST + 1)]
    assert codes == [None] * 3 + ["too_many_messages"] * (rate_limit.BURST - 3) + ["too_fast"]
    assert (await answer(blue, **E2))["type"] == "ack"


async def test_a_flood_of_chat_closes_the_socket(connect, monkeypatch):
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 0)
    blue = await connect("blue")
    for _ in range(2 * rate_limit.BURST + 1):
        await answer(blue)
    assert (await blue.receive_output(PATIENCE))["code"] == 4029
