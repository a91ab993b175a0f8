"""Every message of the three sockets, in both directions, and every error and close code."""

from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.release.client import Client, command, play
from tests.release.surface.masking import masked, types
from tests.support.programs import wait_for
from tests.support.records import THROWN_RACE

_ILLEGAL = {
    "malformed": "z0",
    "overlaps": "e3h f3h",
    "crosses": "e3h e3v",
    "seals_blue": "d1v e1v e2h",
    "seals_orange": "d8v e8v e7h",
    "seals_both": "a4h c4h e4h g4h h4v h5h",
    "no_walls": " ".join([*THROWN_RACE[:20], "a8h"]),
    "occupied": "e2 e8 e3 e7 e4 e6 e5 e5",
    "blocked": "e1h e8 e2",
    "unreachable": "e5",
}
_MOST_TRIES = 500
_BURST = 50


def room(players):
    return _whole_game(players) | _refusals(players) | _illegal_moves(players["jo"])


def _pushed(message):
    """A room's message. A game's code is random, and clocks run."""
    game = message.get("game") and masked(message["game"], "code", "clock")
    return masked(message, "away_ms", "value", "change") | ({"game": game} if game else {})


def _whole_game(players):
    ann, ben = players["ann"], players["ben"]
    path = ann.new_room("online", time_control="10+5", rated="on")
    heard = {}
    with Client(ann.site).socket(path) as watcher:
        heard["hello, to a spectator"] = watcher.until("hello")
        heard["snapshot, of an invitation"] = watcher.until("snapshot")
    ben.submit(f"{path}join/")
    with ann.socket(path) as one, ben.socket(path) as other:
        heard["hello"] = other.until("hello")
        steps = [
            (one, "move", {"game": 1, "ply": 0, "move": "e2"}),
            (other, "move", {"game": 1, "ply": 1, "move": "e3h"}),
            (one, "offer_draw", {"game": 1}),
            (other, "cancel_draw", {"game": 1}),
            (other, "offer_draw", {"game": 1}),
            (one, "accept_draw", {"game": 1}),
            (one, "offer_rematch", {"game": 1}),
            (other, "cancel_rematch", {"game": 1}),
            (other, "offer_rematch", {"game": 1}),
            (one, "offer_rematch", {"game": 1}),
            (one, "resign", {"game": 2}),
        ]
        for number, (socket, kind, fields) in enumerate(steps, 1):
            heard[f"{number}. {kind}"] = ack = socket.ask(kind, id=number, **fields)
            if ack["type"] == "ack":
                listener = other if socket is one else one
                heard[f"{number}. {kind}, pushed"] = listener.until(
                    "move",
                    "snapshot",
                    where=lambda push, ack=ack: push["version"] >= ack["version"],
                )
        one.send("ping")
        heard["ping"] = one.until("pong")
        heard["sync"] = one.snapshot()
    return {label: _pushed(message) for label, message in heard.items()}


def _refusals(players):
    gil, hana, cleo, finn = (players[name] for name in ("gil", "hana", "cleo", "finn"))
    heard, path = {}, gil.new_room("online")
    with gil.socket(path) as socket:
        heard["not_started"] = socket.ask("resign", game=1)
        hana.submit(f"{path}join/")
        heard["unknown type"] = socket.ask("dance", id=1)
        heard["bad field"] = socket.ask("move", game=1, ply="first", move="e2")
        socket.connection.send("[")
        heard["not JSON"] = socket.until()
        heard["stale"] = socket.ask("move", game=1, ply=5, move="e2")
        for kind in ("accept_draw", "offer_rematch"):
            heard[f"{kind}, too early"] = socket.ask(kind, game=1)
        socket.do("move", game=1, ply=0, move="e2")
        heard["a repeated move"] = socket.ask("move", game=1, ply=0, move="e2")
        heard["not_your_turn"] = socket.ask("move", game=1, ply=1, move="e8")
        with cleo.socket(path) as watcher:
            heard["not_seated"] = watcher.ask("resign", game=1)
        play(path, gil, hana, "e8", first_ply=1)
        heard["claim_win, too early"] = socket.ask("claim_win", game=1)
        socket.do("move", game=1, ply=2, move="e3")
        wait_for(
            lambda: socket.ask("claim_win", game=1).get("code") != "not_abandoned", "the claim"
        )
        heard["claim_win"] = socket.snapshot()["game"]["ending"]
        heard["game_over"] = socket.ask("resign", game=1)
    with gil.socket(gil.new_room("local")) as socket:
        heard["online_only"] = socket.ask("offer_draw", game=1)
    command(cleo, path := cleo.new_room("online", finn), "resign")
    cleo.submit("/friends/finn/block/")
    with finn.socket(path) as socket:
        heard["blocked"] = socket.ask("offer_rematch", game=1)
    with gil.socket("/room/none/") as socket:
        heard["no_room"] = [socket.until(), socket.until()]
    with gil.socket(path := gil.new_room("online")) as socket:
        socket.until("snapshot")
        gil.submit(f"{path}close/")
        heard["room closed"] = socket.until()
    return masked(heard)


def _illegal_moves(client):
    heard = {}
    for reason, line in _ILLEGAL.items():
        *moves, last = line.split()
        play(path := client.new_room("local"), client, client, " ".join(moves))
        with client.socket(path) as socket:
            heard[f"move: {reason}"] = masked(socket.ask("move", game=1, ply=len(moves), move=last))
            if walls := socket.snapshot()["game"]["illegal_walls"]:
                heard[f"move: {reason}"]["foretold"] = walls.get(last)
    return heard


def site(players):
    ann, ben = players["ann"], players["ben"]
    heard = {}

    def challenge(listener, status, room=None):
        def is_wanted(each):
            return (each["status"], each.get("url")) == (status, room)

        state = listener.until("state", where=lambda s: any(map(is_wanted, s["challenges"])))
        found = next(filter(is_wanted, state["challenges"]))
        heard[f"challenge, {status}"] = masked(found, "id", "room")
        return found

    ann.submit("/friends/ben/remove/")
    ann.submit("/friends/ben/request/")
    ben.submit("/friends/ann/accept/")
    with ben.socket("/site/") as sender:
        heard["state"] = types(sender.until("state"))
        sender.send("watch_friends")
        heard["watch_friends"] = sender.until("state")["type"]
        with ann.socket("/site/") as receiver:
            heard["presence"] = sender.until("presence")
            room = ben.submit("/friends/ann/challenge/", time_control="3+2", rated="on")
            ann.submit(challenge(receiver, "open", room)["decline_url"])
            sender.send("dismiss", challenge=challenge(sender, "declined")["id"])
            heard["dismiss"] = sender.until("state", where=lambda s: not s["challenges"])["type"]
            room = ben.submit("/friends/ann/challenge/", time_control="3+2", rated="on")
            ann.submit(challenge(receiver, "open", room)["accept_url"])
            challenge(sender, "accepted", room)
            heard["turn"] = masked(receiver.until("turn"), "room")
        heard |= _basics(sender)
        ben.submit("/accounts/logout/")
        heard["signed out"] = sender.until()
    return heard


def _basics(socket):
    socket.send("ping")
    return {"ping": socket.until("pong"), "unknown type": masked(socket.ask("dance"))}


def quick_match(site):
    one, other = Client(site), Client(site)
    with one.socket("/quick-match/") as socket:
        heard = {"without a search": socket.until()}
    heard["POST"] = [client.post("/quick-match/").status for client in (one, other)]
    with one.socket("/quick-match/") as socket:
        heard["opened"] = socket.until("waiting", "matched")
        heard |= _basics(socket)
        socket.send("seek")
        heard["seek"] = socket.until("waiting", "matched")
        with other.socket("/quick-match/") as rival:

            def pairing():
                socket.send("seek")
                answer = socket.until("waiting", "matched")
                return answer["type"] != "waiting" and answer

            heard["matched"] = masked([wait_for(pairing, "a match"), rival.until("matched")])
    return heard


def limits(site):
    """How high each limit is may change. How it refuses may not."""
    client = Client(site)
    path, heard = client.new_room("local"), {}
    with client.socket(path) as socket:
        heard["too_large"] = socket.ask("ping", padding="x" * 20_000)
        socket.send("ping", padding="x" * 1_100_000)
        heard["far too large"] = socket.until()["type"]
    with client.socket(path) as socket:
        heard["too_many_games"] = _first_but(
            "game_not_over", lambda: socket.ask("offer_rematch", game=1)
        )
    with client.socket(path) as socket:
        answers = _flood(socket)
        heard["too_fast"] = next(answers, None)
        heard["flooding"] = next((it for it in answers if it.get("code") != "too_fast"), None)
    with ExitStack() as stack:
        for _ in range(_MOST_TRIES):
            socket = stack.enter_context(client.socket(path))
            if (first := socket.until("hello"))["type"] != "hello":
                heard["too_many_sockets"] = [first, socket.until()]
                break
    try:
        with client.socket(path, origin="http://127.0.0.1:1"):
            heard["another origin"] = "accepted"
    except InvalidStatus as refusal:
        heard["another origin"] = refusal.response.status_code
    return masked(heard)


def _flood(socket):
    """The refusals of many pings, read in bursts: a write that fails discards what is unread."""
    for _ in range(_MOST_TRIES // _BURST):
        with suppress(ConnectionClosed):
            for _ in range(_BURST):
                socket.send("ping")
        answers = (socket.until("pong") for _ in range(_BURST))
        yield from (answer for answer in answers if answer["type"] != "pong")


def _first_but(code, ask):
    answers = (ask() for _ in range(_MOST_TRIES))
    return next((answer for answer in answers if answer.get("code") != code), None)
