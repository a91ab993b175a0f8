import json

import pytest
from channels.testing import WebsocketCommunicator
from django.conf import settings

from config.routing import sockets
from rooms.accounts import friends
from rooms.accounts.models import User
from rooms.lobby.consumers import GUEST_PINGS_BETWEEN_CHECKS, PINGS_BETWEEN_CHECKS
from rooms.lobby.models import Ticket
from rooms.lobby.services import challenges
from rooms.notices.models import Kind
from rooms.notices.services import inbox
from rooms.realtime.database import in_database
from rooms.realtime.player_consumer import CLOSE_IDENTITY_CHANGED
from rooms.services import commands, endings, seating
from tests.rooms.accounts.people import PASSWORD, browser, guest_browser, sign_in
from tests.support.rooms import Match, enter, guest

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


@pytest.fixture
async def dial():
    opened = []

    async def dial(who, path="/ws/site/"):
        client = await in_database(browser, who) if isinstance(who, User) else who
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
        headers = [(b"host", b"localhost"), (b"cookie", cookies.encode())]
        socket = WebsocketCommunicator(sockets, path, headers)
        await socket.connect(PATIENCE)
        opened.append(socket)
        socket.client, socket.first = client, await hear(socket)
        return socket

    yield dial
    for socket in opened:
        await socket.disconnect(timeout=PATIENCE)


async def hear(socket):
    event = await socket.receive_output(PATIENCE)
    if event["type"] == "websocket.close":
        return {"type": "closed", "code": event["code"]}
    return json.loads(event["text"])


async def until(socket, kind):
    while (message := await hear(socket))["type"] != kind:
        pass
    return message


async def until_challenges(socket, wanted):
    """A notice that comes or goes brings a state of its own."""
    while (await until(socket, "state"))["challenges"] != wanted:
        pass


async def is_hung_up(socket):
    return (await until(socket, "closed"))["code"] == CLOSE_IDENTITY_CHANGED


def live_game_of(player):
    room, rival = seating.open_online_room(player, time_control="5+3"), guest()
    commands.run(seating.join, room.code, rival.pk)
    return Match(room, player.pk, rival.pk)


async def test_a_player_with_very_many_games_has_their_state_too(dial):
    def busy_browser():
        client = guest_browser()
        for _ in range(51):
            live_game_of(client.guest).play("e2", "e8")
        return client

    assert len((await dial(await in_database(busy_browser))).first["games"]) == 10


async def test_a_visitor_with_no_player_has_no_site_socket(dial):
    assert (await dial(browser())).first == {"type": "closed", "code": CLOSE_IDENTITY_CHANGED}


async def test_a_guest_on_any_page_is_here_and_hears_of_moves_and_offers(dial):
    client = await in_database(guest_browser)
    match = await in_database(live_game_of, client.guest)
    socket = await dial(client)
    assert (socket.first["username"], socket.first["turns"]) == (None, [match.code])
    assert (await in_database(lambda: match.snapshot))["seats"][0]["away_ms"] is None
    await in_database(match.play, "e2", "e8")
    await until(socket, "turn")
    game = (await until(socket, "turn"))["game"]
    assert (game["yours"], game["live"], game["left_ms"] > 250_000) == (True, True, True)
    await in_database(commands.run, endings.offer_draw, match.code, match.orange, 1)
    while (await until(socket, "state"))["games"][0]["offer"] != "draw":
        pass


async def test_a_guest_is_told_of_notices_and_catches_up_on_a_lost_push(dial):
    client = await in_database(guest_browser)
    socket = await dial(client)
    await in_database(inbox.notify, client.guest.pk, Kind.MODERATION, "test")
    assert (socket.first["notices"], (await hear(socket))["notices"]) == (0, 1)
    await socket.send_json_to({"type": "sync"})
    assert (await hear(socket))["notices"] == 1
    for _ping in range(GUEST_PINGS_BETWEEN_CHECKS):
        await socket.send_json_to({"type": "ping"})
    assert (await until(socket, "state"))["notices"] == 1


async def test_a_guest_has_no_friends_to_watch(dial):
    socket = await dial(await in_database(guest_browser))
    for message in ({"type": "watch_friends"}, {"type": "dismiss", "challenge": 1}):
        await socket.send_json_to(message)
        assert (await hear(socket))["code"] == "malformed"


async def test_a_guest_who_signs_in_is_here_again_with_the_next_page(dial, anna):
    client = await in_database(guest_browser)
    match = await in_database(live_game_of, client.guest)
    form = await dial(client)
    await in_database(sign_in, client, "anna")
    assert await is_hung_up(form)
    await form.disconnect(timeout=PATIENCE)
    assert (await dial(client)).first["games"][0]["room"] == match.code
    assert (await in_database(lambda: match.snapshot))["seats"][0]["away_ms"] is None


async def test_a_challenges_terms_are_in_the_language_of_the_page(dial, anna, ben):
    await in_database(challenges.send, anna, ben)
    client = await in_database(browser, ben)
    assert (await dial(client)).first["challenges"][0]["label"] == "No clock"
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = settings.LANGUAGES[1][0]
    assert (await dial(client)).first["challenges"][0]["label"] != "No clock"


async def test_a_challenge_and_its_answer_arrive_live_or_wait(dial, anna, ben):
    hers, his = await dial(anna), await dial(ben)
    room = await in_database(challenges.send, anna, ben, rated=True)
    [live] = (await hear(his))["challenges"]
    assert (live["name"], live["room"], live["rated"]) == ("anna", room.code, True)
    assert (await dial(ben)).first["challenges"] == [live]
    assert (await hear(hers))["challenges"] == []
    await in_database(commands.run, seating.close_room, room.code, ben.player.pk)
    await until_challenges(his, [])
    await until_challenges(hers, [{"id": live["id"], "status": "declined", "name": "ben"}])
    await hers.send_json_to({"type": "dismiss", "challenge": live["id"]})
    await until_challenges(hers, [])


async def test_each_page_is_told_whose_turn_it_is(dial, anna, ben):
    room = await in_database(seating.open_online_room, anna.player)
    await in_database(commands.run, seating.join, room.code, ben.player.pk)
    hers, his = await dial(anna), await dial(ben)
    assert (hers.first["turns"], his.first["turns"]) == ([room.code], [])
    await in_database(Match(room, None, None).play, "e2")
    turn = await until(hers, "turn")
    assert (turn["room"], turn["yours"]) == (room.code, False)
    assert (await until(his, "turn"))["yours"] is True
    await in_database(commands.run, endings.resign, room.code, anna.player.pk, 1)
    assert await until(his, "turn") == {**turn, "game": None}


async def test_a_friends_page_hears_of_a_friend_until_they_block(dial, anna, ben):
    hers = await dial(anna)
    await hers.send_json_to({"type": "watch_friends"})
    await until(hers, "state")
    await dial(ben)
    assert await hear(hers) == {"type": "presence"}
    await in_database(friends.block, ben, anna)
    await until(hers, "state")
    await in_database(enter, ben.player.pk)
    await in_database(friends.unblock, ben, anna)
    assert (await hear(hers))["type"] == "state"


async def test_signing_out_closes_that_browsers_sockets_alone(dial, anna):
    here, there = await dial(anna), await dial(anna)
    await in_database(here.client.post, "/accounts/logout/")
    assert await is_hung_up(here)
    await there.send_json_to({"type": "ping"})
    assert await hear(there) == {"type": "pong"}


async def test_signing_in_closes_the_guests_sockets_and_ends_their_search(dial, anna):
    socket = await dial(await in_database(guest_browser), "/ws/quick-match/")
    await in_database(sign_in, socket.client, "anna")
    assert await is_hung_up(socket)
    assert not await in_database(Ticket.objects.exists)


def change_password(user):
    new = dict.fromkeys(("password1", "password2"), "round the back")
    browser(user).post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})


def disable(user):
    user.is_active = False
    user.save()


@pytest.mark.parametrize("revoke", [change_password, disable, User.delete])
async def test_other_sessions_lose_their_sockets_for_good(dial, anna, revoke):
    there = await dial(anna)
    await in_database(revoke, anna)
    assert await is_hung_up(there)
    assert (await dial(there.client)).first["type"] == "closed"


async def test_a_password_set_by_another_process_is_noticed(dial, anna):
    socket = await dial(anna)
    await in_database(User.objects.update, password="other")
    for _ping in range(PINGS_BETWEEN_CHECKS):
        await socket.send_json_to({"type": "ping"})
    assert await is_hung_up(socket)


@pytest.mark.parametrize("path", ["/ws/site/", "/ws/quick-match/"])
async def test_nonsense_is_refused_and_the_socket_stays(dial, anna, path):
    socket = await dial(anna, path)
    for text in ("{", '{"type":"dance"}', '{"type":"dismiss","challenge":"1"}'):
        await socket.send_to(text)
        assert (await hear(socket))["code"] == "malformed"


async def test_quick_match_tells_both_and_skips_whoever_closed_the_page(dial, anna, ben):
    gone = await dial(await in_database(guest_browser), "/ws/quick-match/")
    await gone.disconnect(timeout=PATIENCE)
    hers = await dial(anna, "/ws/quick-match/")
    assert hers.first == {"type": "waiting"}
    his = await dial(ben, "/ws/quick-match/")
    assert his.first["type"] == "matched"
    assert await hear(hers) == his.first
