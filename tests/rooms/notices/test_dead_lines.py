"""A socket that has died still seems to be looking. What was sent down it is not lost."""

from datetime import timedelta

import pytest
from channels.testing import WebsocketCommunicator
from django.utils import timezone

from config.routing import sockets
from rooms.chat.services import writing
from rooms.models import Node
from rooms.notices.services import inbox
from rooms.realtime.database import in_database
from rooms.services import commands, endings, presence, rematch, seating
from tests.support.history import account, browser_of
from tests.support.rooms import Match, enter

PATIENCE = 20
EVENTS = {
    "your_move": lambda match: match.play("e7"),
    "game_ended": lambda match: commands.run(endings.resign, match.code, match.orange, 1),
    "draw_offer": lambda match: commands.run(endings.offer_draw, match.code, match.orange, 1),
    "message": lambda match: writing.say(match.code, match.orange, text="Hello"),
}


def kinds(player_id):
    return {notice.kind for notice in inbox.notices_of(player_id)}


@pytest.fixture
def slow():
    match = Match.online(time_control="3d").begin()
    match.play("e3")
    enter(match.blue, match.room)
    return match


@pytest.fixture
def notice_the_kill(monkeypatch):
    def notice():
        monkeypatch.setattr(presence, "_node_id", None)
        monkeypatch.setattr(presence, "_NODE_SILENCE", timedelta())
        monkeypatch.setattr(presence, "_renew_node", lambda: 0)
        presence.sweep()

    return notice


@pytest.mark.parametrize("kind", EVENTS)
def test_what_came_after_a_kill_is_told(slow, notice_the_kill, kind):
    EVENTS[kind](slow)
    assert kinds(slow.blue) == set()
    notice_the_kill()
    assert kinds(slow.blue) == {kind}


@pytest.mark.parametrize("kind", ["your_move", "game_ended", "message"])
def test_what_was_seen_before_a_kill_is_not(slow, notice_the_kill, kind):
    EVENTS[kind](slow)
    Node.objects.update(seen_at=timezone.now())
    notice_the_kill()
    assert kinds(slow.blue) == set()


def test_a_rematch_offer_is_told_with_the_end(slow, notice_the_kill):
    EVENTS["game_ended"](slow)
    commands.run(rematch.offer_rematch, slow.code, slow.orange, 1)
    notice_the_kill()
    assert kinds(slow.blue) == {"game_ended", "rematch_offer"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("code", "pings_since", "told"),
    [(1006, False, {"your_move"}), (1006, True, set()), (1001, False, set())],
)
async def test_only_a_line_that_drops_unheard_makes_a_notice(code, pings_since, told):
    def set_up():
        ann, bob = account("ann"), account("bob")
        room = seating.open_online_room(ann, time_control="3d")
        commands.run(seating.join, room.code, bob.pk)
        match = Match(room, ann.pk, bob.pk).begin()
        match.play("e3")
        return match, browser_of(ann).cookies

    match, cookies = await in_database(set_up)
    cookie = "; ".join(f"{name}={each.value}" for name, each in cookies.items()).encode()
    headers = [(b"host", b"localhost"), (b"cookie", cookie)]
    socket = WebsocketCommunicator(sockets, f"/ws/room/{match.code}/", headers)

    async def ping():
        await socket.send_json_to({"type": "ping"})
        while (await socket.receive_json_from(PATIENCE))["type"] != "pong":
            pass

    await socket.connect(PATIENCE)
    await ping()
    await in_database(match.play, "e7")
    if pings_since:
        await ping()
    await socket.disconnect(code, PATIENCE)
    assert await in_database(kinds, match.blue) == told
