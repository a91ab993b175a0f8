"""How many replies Master gives in a second, through the site, when it is never kept waiting."""

import asyncio
import re
import sys
import time
from statistics import mean

from tests.load.common import in_site, latency_figures, say
from tests.load.crowd import running
from tests.load.pages import RoomSocket
from tests.support.programs import Process
from tests.support.services import full_stack
from tests.support.site import ROOT

# One game for each slot. With more, Master would share its time out among them.
SLOTS = 2
# Master's opponent searches this much: enough to make a game of it, at a few milliseconds a move.
OPPONENT_NODES = 2000


async def keep_playing(socket, engine, replies):
    """Answer Master at once, game after game. Adds the seconds of each reply to `replies`."""
    while True:
        number = socket.game["number"]
        if socket.game["ending"]:
            socket.command("offer_rematch", game=number)
            await socket.until(lambda game, number=number: game["number"] > number)
        ply = socket.game["ply"]
        if socket.game["seats"][socket.game["turn"]] in socket.seats:
            socket.play(engine.search(socket.game["moves"], nodes=OPPONENT_NODES).move)
            ply += 1
        asked = time.perf_counter()
        await socket.until(lambda game, ply=ply: game["ply"] > ply or game["ending"])
        if socket.game["ply"] > ply:
            replies.append(time.perf_counter() - asked)


async def _play(site, worker, seconds):
    from games.engine.master import Master

    engine, replies = Master(), []
    engine.search([], nodes=OPPONENT_NODES)
    rooms = in_site(site, f"rooms({SLOTS}, 'computer')")
    sockets = [RoomSocket(site.port, room["code"], *room["cookies"]) for room in rooms]
    for socket in sockets:
        socket.has_chat = False
        socket.open()
        await socket.in_step.wait()
    try:
        async with running(keep_playing(socket, engine, replies) for socket in sockets):
            while len(replies) < 2 * SLOTS:  # Each slot has loaded the engine.
                await asyncio.sleep(0.1)
            replies.clear()
            logged = len(worker.output())
            await asyncio.sleep(seconds)
    finally:
        for socket in sockets:
            socket.leave()
    assert not (troubles := [it for socket in sockets for it in socket.troubles]), troubles
    return replies, [int(ms) for ms in re.findall(r"given (\d+) ms", worker.output()[logged:])]


async def measure(folder, seconds):
    say(f"Master's replies in {SLOTS} games, for {seconds} s")
    (folder := folder / "replies").mkdir()
    with full_stack(folder, durable=True, WALLPASS_MASTER_THINK_MS="1000") as site:
        command = [sys.executable, "-m", "tests.load.timed_worker", "worker", "master"]
        worker = Process(command, folder / "worker.log", env=site.environment, cwd=ROOT)
        worker.start(" ready.")
        try:
            replies, given = await _play(site, worker, seconds)
        finally:
            worker.kill()
    return {
        "master_replies_a_second": round(len(replies) / seconds, 2),
        **latency_figures("master_busy_reply", replies),
        "master_given_mean_ms": round(mean(given)),
        "master_given_min_ms": min(given),
    }
