"""What is done for many sockets at once gives each what it would have had alone."""

import asyncio
from collections import deque

import pytest
from channels.layers import get_channel_layer
from django.db import OperationalError
from django.utils import timezone

from games.rules import Position
from rooms.accounts import friends
from rooms.chat.services import reading, writing
from rooms.lobby.services import site_state
from rooms.models import Connection, Seat
from rooms.notices.services import inbox
from rooms.realtime import attendance, broadcast, hub
from rooms.realtime.batches import Batches
from rooms.realtime.database import in_database
from rooms.services import commands, endings, listing, rematch
from tests.support.history import account, begin
from tests.support.rooms import Match, enter, guest


async def test_an_item_that_fails_takes_no_other_with_it():
    batches = Batches(lambda numbers: [6 // number for number in numbers])
    found = await asyncio.gather(*map(batches.submit, [1, 0, 2]), return_exceptions=True)
    assert [found[0], type(found[1]), found[2]] == [6, ZeroDivisionError, 3]


@pytest.mark.django_db(transaction=True)
async def test_a_batch_is_not_tried_again_while_the_database_is_down():
    tries = []

    def work(items):
        tries.append(items)
        raise OperationalError

    found = await asyncio.gather(*map(Batches(work).submit, "ab"), return_exceptions=True)
    assert [type(error) for error in found] == [OperationalError, OperationalError]
    assert {len(items) for items in tries} == {2}


@pytest.mark.django_db
def test_states_are_each_players_own_in_a_fixed_number_of_queries(django_assert_num_queries):
    ann, bob, cy, dee = account("ann"), account("bob"), guest(), guest()
    begin(ann, bob, "e2", "e8", time_control="5+3")
    begin(cy, ann, "e2", time_control="3d")
    over = begin(bob, dee, "e2", "e8")
    commands.run(endings.resign, over.code, bob.pk, 1)
    commands.run(rematch.offer_rematch, over.code, bob.pk, 1)
    friends.request(bob.user, ann.user)
    readers = [(player, "en") for player in (ann, bob, cy, dee)]

    def timeless(state):
        return {**state, "games": [{**game, "left_ms": None} for game in state["games"]]}

    with django_assert_num_queries(7):
        together = site_state.read_all(readers)
    alone = [site_state.read_all([reader])[0] for reader in readers]
    assert list(map(timeless, together)) == list(map(timeless, alone))
    counts = [(len(it["turns"]), len(it["games"]), it["requests"]) for it in together]
    assert counts == [(2, 1, 1), (0, 1, 0), (0, 0, 0), (0, 1, 0)]


@pytest.mark.django_db
def test_a_player_with_too_many_games_is_left_out_of_a_shared_batch():
    busy, other = guest(), guest()
    for rival in (other, guest()):
        begin(busy, rival, "e2", "e8")
    own, others = site_state.read_all([(busy, "en"), (other, "en")], most_games=1)
    assert (own, len(others["games"])) == ({}, 1)


@pytest.mark.django_db
def test_the_turns_of_many_players_follow_a_set_position():
    ann, bob = guest(), guest()
    match = begin(ann, bob, start=Position.from_fen("/ / e2 e8 / 10 10 / 2"))
    assert listing.rooms_waiting_for([ann.pk, bob.pk]) == {ann.pk: [], bob.pk: [match.code]}


@pytest.mark.django_db
def test_chats_are_each_readers_own():
    ann, bob, cy = account("ann"), account("bob"), account("cy")
    one, other = begin(ann, bob), begin(ann, cy)
    writing.say(one.code, bob.pk, text="Hello")
    friends.block(cy.user, ann.user)
    asked = [(one.code, ann), (other.code, ann), (one.code, cy), ("gone", ann), (one.code, bob)]
    found = reading.histories([reading.Request(code, who.pk, "en") for code, who in asked])
    assert [[it["text"] for it in found[n]["messages"]] for n in (0, 1)] == [["Hello"], []]
    assert (found[0]["closed"], found[1]["closed"]["code"]) == (None, "blocked")
    assert (found[2].code, found[3].code, found[4]["last"]) == ("not_seated", "no_room", 1)


class Outage:
    """Every socket that is cut is one of a crowd, whose grace lasts until `end_grace`."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._timers = monkeypatch, []
        monkeypatch.setattr(attendance, "CROWD", 1)
        monkeypatch.setattr(attendance, "_latest_deaths", deque(maxlen=1))
        monkeypatch.setattr(attendance, "_awaited", {})

    async def cut(self, connection):
        connection.silent_since = timezone.now()
        with self._monkeypatch.context() as patch:
            loop = asyncio.get_running_loop()
            patch.setattr(loop, "call_later", lambda *it: self._timers.append(it))
            await attendance.leave(connection)

    async def end_grace(self):
        for _seconds, leave, connection in self._timers:
            leave(connection)
        # It is stored no sooner than those.
        await attendance.enter(Connection(player_id=(await in_database(guest)).pk))


@pytest.mark.django_db(transaction=True)
async def test_a_crowd_that_is_cut_off_is_gone_only_if_it_stays_away(monkeypatch):
    outage, match = Outage(monkeypatch), await in_database(Match.online)
    for player_id in (match.blue, match.orange):
        await outage.cut(await in_database(enter, player_id, match.room))

    def away():
        return list(Seat.objects.exclude(left_at=None).values_list("player", flat=True))

    await attendance.enter(Connection(player_id=match.blue, room=match.room))
    assert await in_database(away) == []
    await outage.end_grace()
    assert await in_database(away) == [match.orange]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_cut_first", [True, False])
async def test_a_clock_that_started_during_the_grace_is_held(monkeypatch, is_cut_first):
    outage = Outage(monkeypatch)
    match = await in_database(lambda: begin(guest(), guest(), "e2", time_control="5+3"))
    blue = await in_database(enter, match.blue, match.room)
    if is_cut_first:
        await outage.cut(blue)
    await in_database(match.play, "e8")
    if not is_cut_first:
        await outage.cut(blue)
    await outage.end_grace()
    game = await in_database(lambda: match.game)
    assert (game.clock_held, game.has_begun) == (is_cut_first, not is_cut_first)


@pytest.mark.django_db(transaction=True)
async def test_whoever_came_back_is_not_told_later_of_what_they_saw(monkeypatch):
    outage = Outage(monkeypatch)
    match = await in_database(lambda: begin(guest(), guest(), "e2", "e8"))
    await outage.cut(await in_database(enter, match.blue, match.room))
    await attendance.enter(again := Connection(player_id=match.blue, room=match.room))
    await in_database(commands.run, endings.resign, match.code, match.orange, 1)
    await attendance.leave(again)
    await outage.end_grace()
    assert await in_database(inbox.unread_counts, [match.blue]) == {}


@pytest.mark.django_db(transaction=True)
async def test_a_push_reaches_this_process_once_and_goes_to_the_others():
    layer, queue = get_channel_layer(), asyncio.Queue()
    await layer.group_add(broadcast.WEB_PROCESSES, other_process := await layer.new_channel())
    await hub.current().join("room.a", queue)
    await in_database(broadcast.push, "room.a", {"from": "here"})
    assert len((await layer.receive(other_process))["events"]) == 1
    await layer.group_discard(broadcast.WEB_PROCESSES, other_process)
    await broadcast._send([("room.a", {"text": "from elsewhere"})])
    assert [(await queue.get())["text"] for _ in range(2)] == ['{"from":"here"}', "from elsewhere"]
