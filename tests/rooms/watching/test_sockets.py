"""The socket of a live page, and the count of those who are watching a room."""

import pytest

from rooms.accounts.identity import COOKIE, browser_key, new_token
from rooms.accounts.models import Player
from rooms.models import Node
from rooms.realtime import connection_counts
from rooms.realtime.database import in_database
from rooms.services import presence
from rooms.tournaments.models import Pairing
from tests.rooms.test_sockets import PATIENCE, dial, until
from tests.rooms.watching.test_listing import quick
from tests.support.tournaments import Event

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def connect():
    opened = []

    async def connect(path, token=""):
        opened.append(socket := dial(path, token))
        await socket.connect(PATIENCE)
        return socket

    yield connect
    for socket in opened:
        await socket.disconnect(timeout=PATIENCE)


async def test_one_socket_carries_every_board_and_only_what_has_changed(connect):
    first, second = await in_database(lambda: [quick(), quick()])
    socket = await connect("/ws/watch/")
    assert all(html for _code, html in (await until(socket, "page"))["boards"]["quick"])
    await in_database(second.play, "e2")
    boards = dict((await until(socket, "page"))["boards"]["quick"])
    assert boards[first.code] is None
    assert "1 move" in boards[second.code]


async def test_other_pages_keep_nobody_from_a_game(connect, monkeypatch):
    monkeypatch.setattr(connection_counts, "PER_PLAYER", 1)
    match, token = await in_database(quick), new_token()
    blue = Player.objects.filter(pk=match.blue)
    await in_database(blue.update, token_hash=browser_key({COOKIE: token}))
    firsts = []
    for path in ("/ws/watch/", "/ws/site/", f"/ws/room/{match.code}/", "/ws/watch/"):
        firsts.append(await (await connect(path, token)).receive_json_from(PATIENCE))
    assert [it.get("code", it["type"]) for it in firsts] == [
        "page",
        "state",
        "hello",
        "too_many_sockets",
    ]


async def test_a_ping_makes_good_a_lost_push(connect):
    event = await in_database(lambda: Event.of(2).start())
    socket = await connect(f"/ws/tournament/{event.code}/?tab=rounds")
    assert "Watch" in (await until(socket, "page"))["regions"]["body"]
    await in_database(Pairing.objects.update, result="0-0")
    await socket.send_json_to({"type": "ping"})
    assert "Watch" not in (await until(socket, "page"))["regions"]["body"]


async def test_the_socket_of_an_unknown_tournament_is_closed(connect):
    socket = await connect("/ws/tournament/unknown/")
    assert (await socket.receive_output(PATIENCE))["code"] == 4004


async def test_a_pong_counts_each_watching_browser_once(connect):
    async def watchers(socket):
        await socket.send_json_to({"type": "ping"})
        return (await until(socket, "pong")).get("watchers")

    path, token = f"/ws/room/{(await in_database(quick)).code}/", new_token()
    tab, second_tab, other = [await connect(path, it) for it in (token, token, "")]
    assert [await watchers(it) for it in (second_tab, other, tab)][-1] == 2
    await other.disconnect(timeout=PATIENCE)
    assert await watchers(tab) == 1
    # As when another process has taken this one for dead.
    await in_database(lambda: (Node.objects.all().delete(), presence.sweep()))
    assert await watchers(tab) == 1
