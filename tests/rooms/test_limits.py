import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from channels.testing import WebsocketCommunicator

from config.routing import sockets
from rooms.accounts.models import Player, User
from rooms.archive.models import ImportedGame
from rooms.common import limits
from rooms.common.cache import RedisOrMemoryCache
from rooms.models import Room
from rooms.realtime import connection_counts, rate_limit
from rooms.realtime.player_consumer import CLOSE_OVER_LIMIT
from tests.puzzles.web.support import Tab, published
from tests.rooms.accounts.people import account, befriend, browser, sign_up
from tests.support.history import browser_of
from tests.support.services import Redis

pytestmark = pytest.mark.django_db
PATIENCE = 20
CLASS = 40


@pytest.fixture
def lower(monkeypatch, settings):
    settings.ADDRESS_LIMIT_FACTOR = 1

    def lower(name, **numbers):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), **numbers))

    return lower


def new_room(client, address="127.0.0.1"):
    return client.post("/room/new/", {"mode": "local"}, REMOTE_ADDR=address)


def test_a_refusal_says_how_long_to_wait_and_the_wait_ends_it(lower, monkeypatch):
    lower("ROOMS", per_player=2)
    client, now = browser(), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    assert [new_room(client).status_code for _ in range(2)] == [302, 302]
    now += 70
    refusal = new_room(client)
    assert (refusal.status_code, refusal["Retry-After"], Room.objects.count()) == (429, "530", 2)
    assert "Too many games have been started. Try again in 9 minutes." in refusal.text
    assert "site-header" in refusal.text
    now += 531
    assert new_room(client).status_code == 302


@pytest.mark.slow
def test_a_class_behind_one_address_plays_though_one_of_them_keeps_hammering(lower):
    lower("ROOMS", per_player=3, per_address=3 * CLASS)
    pest = browser()
    assert sum(new_room(pest).status_code == 302 for _ in range(3 * CLASS)) == 3
    for number in range(CLASS):
        assert new_room(pupil := browser()).status_code == 302
        assert sign_up(pupil, f"pupil{number}").status_code == 302
    assert User.objects.count() == CLASS


def test_every_address_limit_leaves_a_class_ten_each():
    stated = [value for value in vars(limits).values() if isinstance(value, limits.Limit)]
    assert min(limit.per_address for limit in stated) >= 10 * CLASS


def test_new_guests_are_counted_by_network_times_the_factor(lower, settings):
    lower("GUESTS", per_address=1)
    settings.ADDRESS_LIMIT_FACTOR = 2
    first = browser()
    visits = [(first, "::1:1"), (browser(), "::1:2"), (browser(), "::1:3"), (first, "::1:1")]
    assert [new_room(c, f"2001:db8{a}").status_code for c, a in visits] == [302, 302, 429, 302]
    assert new_room(browser(), "2001:db8:0:1::1").status_code == 302
    assert Player.objects.count() == 3


def test_challenges_and_quick_matches_are_limited(lower):
    lower("CHALLENGES", per_player=1)
    lower("ROOMS", per_player=1)
    befriend(anna := account("anna"), account("ben"))
    client = browser(anna)
    assert [client.post("/friends/ben/challenge/").status_code for _ in range(2)] == [302, 429]
    tries = [client.post("/quick-match/", {}, content_type="application/json") for _ in range(2)]
    assert [each.status_code for each in tries] == [204, 429]
    assert tries[1].json()["limit"] == "rooms"


def test_hints_are_limited_and_playing_is_not(lower):
    lower("HINTS", per_player=1)
    tab = Tab(published())
    tab.send("hint")
    body = {"command": "hint", "revision": tab.state["revision"]}
    refusal = tab.client.post(tab.url, body, content_type="application/json")
    assert (refusal.status_code, refusal.json()["error"][:14]) == (429, "Too many hints")
    tab.play(["pass Bo"])


def test_a_refused_import_keeps_what_was_pasted(lower):
    lower("IMPORTS", per_player=1)
    client = browser_of(Player.objects.create())
    assert client.post("/games/import/", {"text": "e2 e8"}).status_code == 302
    refusal = client.post("/games/import/", {"text": "d1 d9"})
    assert (refusal.status_code, ImportedGame.objects.count()) == (429, 1)
    assert all(words in refusal.text for words in ("Too many records", "d1 d9"))


async def opened(path):
    socket = WebsocketCommunicator(sockets, path, [(b"host", b"localhost")])
    await socket.connect(PATIENCE)
    return socket


@pytest.mark.django_db(transaction=True)
async def test_a_burst_passes_a_flood_is_refused_and_a_lasting_one_is_cut_off(match, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(rate_limit, "monotonic", lambda: clock.now)
    socket = await opened(f"/ws/room/{match.code}/")

    async def codes(count):
        for number in range(count):
            await socket.send_json_to({"type": "resign", "game": 1, "id": number})
        replies = []
        while len(replies) < count:
            if (reply := await socket.receive_json_from(PATIENCE))["type"] == "error":
                assert reply["id"] == len(replies)
                replies.append(reply["code"])
        return replies

    assert await codes(101) == ["not_seated"] * 100 + ["too_fast"]
    clock.now += 1
    assert await codes(120) == ["not_seated"] * 19 + ["too_fast"] * 101
    assert (await socket.receive_output(PATIENCE))["code"] == CLOSE_OVER_LIMIT
    await socket.send_json_to({"type": "sync"})
    assert await socket.receive_nothing()
    await socket.disconnect(timeout=PATIENCE)


def test_large_messages_use_the_allowance_up_sooner(monkeypatch):
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 0)
    bucket = rate_limit.TokenBucket()
    assert [bucket.allows(1 << 20) for _ in range(4)] == [True, True, False, False]
    assert bucket.is_flooding


def enter(counter, caps):
    return counter.enter_all([caps])[0]


def test_visitors_cannot_escape_the_cap_by_inventing_tokens(settings):
    settings.ADDRESS_LIMIT_FACTOR = 1
    counter = connection_counts.ConnectionCounts("")
    fits = [
        enter(counter, connection_counts.caps_for(None, str(n), "192.0.2.1")) for n in range(5001)
    ]
    assert fits == [True] * 5000 + [False]
    assert enter(counter, connection_counts.caps_for(Player(pk=1), "key", "192.0.2.1"))


def test_guests_cannot_escape_the_cap_by_being_many(settings):
    settings.ADDRESS_LIMIT_FACTOR = 1
    counter = connection_counts.ConnectionCounts("")
    fits = [
        enter(counter, connection_counts.caps_for(Player(pk=n), None, "192.0.2.1"))
        for n in range(5001)
    ]
    assert fits == [True] * 5000 + [False]
    assert enter(counter, connection_counts.caps_for(Player(pk=1), None, "192.0.2.2"))


def test_invented_tokens_share_their_address_s_rate_of_openings(monkeypatch, settings):
    settings.ADDRESS_LIMIT_FACTOR = 1
    monkeypatch.setattr(connection_counts, "OPENINGS_A_MINUTE", 1)
    counter = connection_counts.ConnectionCounts("")
    fits = [
        fits_one_more(counter, connection_counts.caps_for(None, str(n), "192.0.2.1"))
        for n in range(101)
    ]
    assert fits == [True] * 100 + [False]


def test_opening_sockets_over_and_over_is_limited():
    counter, caps, fits = (
        connection_counts.ConnectionCounts(""),
        connection_counts.caps_for(Player(pk=1), None, ""),
        [],
    )
    for _socket in range(connection_counts.OPENINGS_A_MINUTE + 1):
        fits.append(enter(counter, caps))
        counter.leave(caps)
    assert fits == [True] * connection_counts.OPENINGS_A_MINUTE + [False]


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as redis:
        yield redis


def fits_one_more(counter, caps):
    fits = enter(counter, caps)
    counter.leave(caps)
    return fits


@pytest.mark.slow
def test_the_count_of_sockets_outlives_redis_but_not_its_process(redis):
    caps, one, other = (
        {"player:1": 2},
        connection_counts.ConnectionCounts(redis.url),
        connection_counts.ConnectionCounts(redis.url),
    )
    for counter in (one, other):
        counter.renew()
        assert enter(counter, caps)
    assert not fits_one_more(other, caps)

    redis.process.kill()
    assert [enter(other, caps), enter(other, caps)] == [True, False]  # by its own sockets alone
    other.leave(caps)
    other.leave(caps)
    redis.start()
    for counter in (one, other, one):
        counter.renew()
    assert not fits_one_more(other, caps)

    one._redis.delete(f"sockets:alive:{one._name}")  # as when it has been silent for 10 seconds
    assert fits_one_more(other, caps)


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [False, True])
def test_of_sockets_that_come_together_only_those_over_a_cap_are_refused(redis, is_shared):
    counter = connection_counts.ConnectionCounts(redis.url if is_shared else "")
    counter.renew()
    ann, bob = {"ann": 2, "house": 5}, {"bob": 3, "house": 5}
    assert enter(counter, ann)
    assert counter.enter_all([bob, ann, ann, bob, bob]) == [True, True, False, True, False]
    counter.leave(ann, bob)
    assert counter.enter_all([bob, bob]) == [True, False]


@pytest.mark.slow
def test_the_rate_of_openings_is_shared_by_the_processes(redis, monkeypatch):
    monkeypatch.setattr(connection_counts, "OPENINGS_A_MINUTE", 3)
    one, other = (
        connection_counts.ConnectionCounts(redis.url),
        connection_counts.ConnectionCounts(redis.url),
    )
    one.renew()
    other.renew()
    mine, theirs = (connection_counts.caps_for(Player(pk=pk), None, "192.0.2.1") for pk in (1, 2))
    assert [fits_one_more(each, mine) for each in (one, other) * 2] == [True] * 3 + [False]
    assert fits_one_more(one, theirs)


@pytest.mark.slow
def test_counting_goes_on_while_redis_is_down(redis, monkeypatch):
    monkeypatch.setattr(limits, "cache", RedisOrMemoryCache(redis.url, {}))
    assert [limits.count("up", 2) > 0 for _ in range(3)] == [False, False, True]
    redis.process.kill()
    assert [limits.count("down", 2) > 0 for _ in range(3)] == [False, False, True]
