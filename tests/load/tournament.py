"""Scripted players finish a Swiss over real sockets, while a web process is killed midway.

It prints how long each round took to pair, and whether the standings equal a count of its own from
the stored games.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.load.common import allow_many_sockets, say
from tests.load.pages import SiteSocket
from tests.load.wire import Wire
from tests.support.services import full_stack
from tests.support.site import Site
from tests.support.visitor import Visitor, cookie_header

PAIRING_SECONDS = 2
ROUND_SECONDS = 120
_PASSWORD = "a long enough password"
# The games, their seats and their players' names. It reads nothing that a tournament stores.
_STORED = """
import json
from rooms.models import Game
games = Game.objects.filter(room__code__in={codes}).order_by("pk")
names = ("blue__player__nickname", "orange__player__nickname")
print(json.dumps([
    list(games.values_list(*names, "winner", "ending")),
    Game.objects.filter(room__origin="tournament", blue__player__nickname__in={names}).count(),
]))
"""


class Board(Wire):
    """Races for the far row, and now and then resigns or offers a draw instead."""

    def __init__(self, player, path):
        super().__init__(player.port, f"/ws{path}", player.cookie)
        self.player, self.game, self.seats = player, None, []

    def take(self, message):
        if message["type"] == "hello":
            self.seats = message["seats"]
        elif message["type"] == "snapshot":
            self.game = message["game"]
        elif message["type"] == "move" and self.game:
            self.game |= message["game"]
        elif message["type"] == "pong":
            self.send(type="sync")
        if message["type"] in {"snapshot", "move"} and self.game:
            self._loop.call_later(self.player.rng.uniform(0, self.player.think), self.act)

    def act(self):
        game, rng = self.game, self.player.rng
        if game["ending"]:
            return self.player.leave_board(self)
        if game["seats"][game["turn"]] not in self.seats:
            return None
        chance = rng.random() if game["ply"] > 1 else 1
        if game["draw_offer"] not in {None, game["turn"]} or chance < 0.01:
            self.send(type="offer_draw", game=1)
        elif chance < 0.06:
            return self.send(type="resign", game=1)
        forward = max if game["turn"] == "blue" else min
        move = forward(game["pawn_moves"], key=lambda square: square[1])
        return self.send(type="move", game=1, ply=game["ply"], move=move)


class Player(Wire):
    """Waits on the tournament's page, which takes them to each board."""

    def __init__(self, port, path, cookie, seed, think):
        super().__init__(port, f"/ws{path}", cookie)
        self.rng, self.think = random.Random(seed), think
        self.board, self.visited = None, set()

    def take(self, message):
        self.in_step.set()
        if (game := message.get("game")) and game not in self.visited:
            self.visited.add(game)
            self.leave()
            self.board = Board(self, game)
            self.board.open()

    def leave_board(self, board):
        if board is self.board:
            self.board = None
            board.leave()
            self.open()


def run(sites, count, rounds, think=1.0):
    """The last site is killed as the middle round ends, and started again. Returns the report."""
    organiser = Visitor(sites[0].url)
    earlier_faults = sum(site.server.output().count("Traceback") for site in sites)
    organiser.post(
        "/accounts/signup/", username="Arbiter", password1=_PASSWORD, password2=_PASSWORD
    )
    terms = {"name": "Open", "system": "swiss", "time_control": "3+2", "pause_seconds": 1}
    path = organiser.post("/tournament/new/", rounds=rounds, **terms)
    names, cookies = [f"Entrant {number}" for number in range(count)], []
    for name, site in zip(names, cycle(sites)):
        visitor = Visitor(site.url)
        visitor.post(f"{path}join/", nickname=name)
        cookies.append((site.port, cookie_header(visitor.cookies)))
    logs = []
    state = asyncio.run(_play(sites, organiser, path, cookies, rounds, think, logs))
    logs += [site.server.output() for site in sites]
    seconds = [float(it) for it in re.findall(r"Paired \d+ players in ([\d.]+) s", "".join(logs))]
    codes = [it["room"].split("/")[2] for each in state["rounds"] for it in each if it["room"]]
    games, stored = json.loads(sites[0].python(_STORED.format(codes=codes, names=names)))
    return {
        "status": state["status"],
        "rounds": len(state["rounds"]),
        "games": len(games),
        "stray_games": stored - len(games),
        "endings": Counter(ending for *_rest, ending in games),
        "pairing_seconds": seconds,
        "tracebacks": "".join(logs).count("Traceback") - earlier_faults,
        **audit(names, games, rounds, state["standings"]),
    }


async def _play(sites, organiser, path, cookies, rounds, think, logs):
    players = [Player(port, path, it, seed, think) for seed, (port, it) in enumerate(cookies)]
    site_sockets = [SiteSocket(port, cookie) for port, cookie in cookies]
    for socket in (*players, *site_sockets):
        socket.open()
    await asyncio.gather(*(player.in_step.wait() for player in players))
    await asyncio.to_thread(organiser.post, f"{path}start/")
    deadline, is_killed, paired = time.monotonic() + ROUND_SECONDS * rounds, False, 0
    while time.monotonic() < deadline:
        await asyncio.sleep(0.3)
        state = json.loads(await asyncio.to_thread(organiser.get, f"{path}state/"))
        if state["status"] == "finished":
            break
        if paired < len(state["rounds"]):
            say(f"Round {(paired := len(state['rounds']))}")
        if not is_killed and paired >= rounds // 2:
            boards = state["rounds"][-1]
            if sum(it["result"] is None for it in boards) <= len(boards) // 10:
                is_killed = True
                logs.append(sites[-1].server.output())
                await asyncio.to_thread(sites[-1].restart)
                say("A web process was killed, and is back")
    for socket in (*(player.board or player for player in players), *site_sockets):
        socket.leave()
    assert is_killed, "the middle round never ended"
    return state


def audit(names, games, rounds, standings):
    """Everyone was there for every round, so a round with no game was a bye."""
    met, colours = defaultdict(list), Counter()
    for blue, orange, winner, ending in games:
        is_draw = ending in {"agreement", "length"}
        met[blue].append((orange, 0.5 if is_draw else winner == 0))
        met[orange].append((blue, 0.5 if is_draw else winner == 1))
        colours.update({blue: 1, orange: -1})
    byes = {name: rounds - len(met[name]) for name in names}
    points = {name: byes[name] + sum(score for _other, score in met[name]) for name in names}
    counted = {
        name: (
            points[name],
            sum(points[other] for other, _score in met[name]),
            sum(points[other] * score for other, score in met[name]),
        )
        for name in names
    }
    shown = {it["name"]: (it["points"], it["buchholz"], it["sonneborn_berger"]) for it in standings}
    return {
        "standings_equal": shown == counted and [*shown.values()] == sorted(counted.values())[::-1],
        "met_twice": sum(len(each) - len(dict(each)) for each in met.values()),
        "second_byes": sum(count > 1 for count in byes.values()),
        "colours_over_two": sum(abs(balance) > 2 for balance in colours.values()),
    }


def is_sound(report, rounds):
    faults = ("stray_games", "met_twice", "second_byes", "colours_over_two", "tracebacks")
    is_whole = (report["status"], report["rounds"]) == ("finished", rounds)
    return is_whole and report["standings_equal"] and not any(report[name] for name in faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--sqlite", action="store_true", help="one `serve`, with no services")
    options = parser.parse_args()
    allow_many_sockets()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wallpass-swiss-")))
        start = Site if options.sqlite else partial(full_stack, durable=True)
        sites = [stack.enter_context(start(folder, WALLPASS_LOG_LEVEL="info"))]
        if not options.sqlite:
            (folder / "second").mkdir()
            sites.append(stack.enter_context(Site(folder / "second", **sites[0].environment)))
        report = run(sites, options.players, options.rounds)
    is_ok = is_sound(report, options.rounds) and max(report["pairing_seconds"]) < PAIRING_SECONDS
    print(json.dumps({"ok": is_ok, **report}))
    return 0 if is_ok else 1


if __name__ == "__main__":
    sys.exit(main())
