"""A socket that has died still seems to be looking. What was sent down it is not lost."""

from datetime import timedelta

import pytest
from django.utils import timezone

from rooms.chat.services import writing
from rooms.models import Node
from rooms.notices.services import inbox
from rooms.services import commands, endings, presence, rematch
from tests.support.rooms import Match, enter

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
        monkeypatch.setattr(presence, "renew_node", lambda: 0)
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
