"""`make load`: prints the figures of docs/running/performance.md, measured, as one JSON line."""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests.load import bystanders, mixed, replies
from tests.load.common import (
    allow_many_sockets,
    cpu_seconds,
    in_site,
    latency_figures,
    no_collections,
    peak_rss_mb,
    percentile,
    say,
)
from tests.load.crowd import PLIES, ask_master, connected, lines_of, play_at_rate, running
from tests.support.programs import Process, free_port
from tests.support.services import full_stack
from tests.support.site import ROOT, Site

ACTIVE_ROOMS = 25
# Deleting and collecting the sockets that were cut off is no part of the cost of a move.
CLEARING_UP_SECONDS = 12
LIMIT_SECONDS = 2400
# Repeated runs of one case differ by about a tenth, so less than this is not called growth.
GROWTH = 1.25
# Each holds for every figure whose name ends so.
TARGETS = {
    "times_baseline": lambda value: value >= 4,
    "long_game_cost_ratio": lambda value: value <= GROWTH,
    "ten_times_cost_ratio": lambda value: value <= GROWTH,
    "crowd_p99_ms": lambda value: value <= 250,
    "crowd_rss_mb": lambda value: value < 400,
    "reconnect_s": lambda value: value <= 8,
    "mix_p99_ms": lambda value: value < 100,
    "_troubles": lambda value: value == 0,
    "cut_in_step_s": lambda value: value <= 8,
    "cut_then_p99_ms": lambda value: value <= 250,
    "master_replies_a_second": lambda value: value >= 6,
    "master_given_min_ms": lambda value: value >= 900,  # Any less is a cut for queueing.
    "sqlite_p99_ms": lambda value: value <= 250,
    "master_reply_max_ms": lambda value: value <= 1100,
    "master_50_wait_max_ms": lambda value: value <= 50 * 100 * GROWTH,  # 100 ms is the floor
    "master_most_overtaken": lambda value: value <= 4,
    "_move_p99_ms": lambda value: value <= 250,
    "_lock_max_ms": lambda value: value <= 250,
    "_many_games_reply_max_ms": lambda value: value <= 2000,
    "_many_reviews_done_before": lambda value: value <= 2,
}


async def cost_of_a_move(site, server, rooms):
    """CPU ms a move in the web process and in PostgreSQL, with the rooms playing flat out."""
    processes = (server, site.postgres.process)
    await asyncio.gather(*(room.play_one() for room in rooms))  # opens database connections
    before = [cpu_seconds(process) for process in processes]
    await asyncio.gather(*(room.play_all() for room in rooms))
    moves = len(rooms) * (PLIES - 1)
    web, database = (
        1000 * (cpu_seconds(p) - was) / moves for p, was in zip(processes, before, strict=True)
    )
    return {"web": round(web, 2), "database": round(database, 2)}


def cost_ratio(cost, reference):
    return round(sum(cost.values()) / sum(reference.values()), 2)


async def baseline_cost(site):
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-p", port, "--access-log", "/dev/null"]
    command.append("tests.load.baseline:application")
    server = Process(command, site.folder / "baseline.log", env=site.environment, cwd=ROOT)
    server.start("loaded")
    try:
        async with connected(port, in_site(site, f"rooms({ACTIVE_ROOMS})")) as rooms:
            return await cost_of_a_move(site, server, rooms)
    finally:
        server.kill()


async def small_site(site):
    say("100 rooms and 10,000 stored games: the baseline, new games, and games 900 moves long")
    in_site(site, "finished_games(10_000, 10)")
    baseline = await baseline_cost(site)
    seeded = in_site(site, f"rooms({ACTIVE_ROOMS}, plies=900)")
    seeded += in_site(site, f"rooms({100 - ACTIVE_ROOMS})")
    async with connected(site.port, seeded) as rooms:
        cost = await cost_of_a_move(site, site.server, rooms[-ACTIVE_ROOMS:])
        long = await cost_of_a_move(site, site.server, rooms[:ACTIVE_ROOMS])
    return {
        "baseline_cpu_ms": baseline,
        "move_cpu_ms": cost,
        "times_baseline": round(baseline["web"] / cost["web"], 2),
        "long_game_cpu_ms": long,
        "long_game_cost_ratio": cost_ratio(long, cost),
    }


async def large_site(site, small_cost):
    say("1,000 rooms and 100,000 stored games: setting up")
    in_site(site, "finished_games(90_000, 10)")
    async with connected(site.port, in_site(site, "rooms(1000)")) as rooms:
        lines = lines_of(rooms)
        async with running(line.ping_for_ever() for line in lines):
            say("100 moves/s")
            with no_collections():
                latencies = await play_at_rate(rooms, per_second=100, seconds=20)
            say(f"p99 {1000 * percentile(latencies, 0.99):.0f} ms. Everyone reconnects")
            reconnect = await reconnect_all(rooms)
            await asyncio.sleep(CLEARING_UP_SECONDS)
        say(f"{reconnect:.1f} s. Flat out")
        cost = await cost_of_a_move(site, site.server, rooms[:ACTIVE_ROOMS])
    return {
        **latency_figures("crowd", latencies),
        "crowd_rss_mb": peak_rss_mb(site.server),
        "reconnect_s": round(reconnect, 1),
        "ten_times_cpu_ms": cost,
        "ten_times_cost_ratio": cost_ratio(cost, small_cost),
    }


async def reconnect_all(rooms):
    started = time.perf_counter()
    for line in lines_of(rooms):
        line.cut()
    await asyncio.gather(*(line.open() for line in lines_of(rooms)))
    assert all(line.ply == room.played for room in rooms for line in room.lines)
    return time.perf_counter() - started


async def default_site(site):
    say("SQLite: 100 rooms at 25 moves/s while Master thinks, then 50 computer games at once")
    waits = []

    async def keep_master_thinking(lines):
        for line in lines:
            for _ in range(4):
                sent, answered = await ask_master(line)
                waits.append(answered - sent)

    async with (
        connected(site.port, in_site(site, "rooms(100)")) as rooms,
        connected(site.port, in_site(site, "rooms(70, 'computer')")) as games,
        running(line.ping_for_ever() for line in lines_of(rooms)),
    ):
        async with running([keep_master_thinking(lines_of(games[50:]))]):
            latencies = await play_at_rate(rooms, per_second=25, seconds=20)
        await asyncio.sleep(1.5)
        turns = await asyncio.gather(*map(three_turns, range(50), lines_of(games[:50])))
    turns = [turn for own in turns for turn in own]
    overtaken = [sum(s > sent and a < answered for s, a in turns) for sent, answered in turns]
    return {
        **latency_figures("sqlite", latencies),
        "sqlite_rss_mb": peak_rss_mb(site.server),
        "master_reply_max_ms": round(1000 * max(waits)),
        "master_50_wait_max_ms": round(1000 * max(answered - sent for sent, answered in turns)),
        "master_most_overtaken": max(overtaken),
    }


async def three_turns(index, line):
    await asyncio.sleep(index * 0.02)  # gives the first turns a definite order
    return [await ask_master(line) for _ in range(3)]


async def measure(options, folder):
    parts, figures = options.only, {}
    flags = [] if options.any_core else ["--cpu", max(os.sched_getaffinity(0))]
    async with asyncio.timeout(LIMIT_SECONDS):
        if "small" in parts or "large" in parts:
            with full_stack(folder, durable=True) as site:
                figures |= await small_site(site)
                if "large" in parts:
                    figures |= await large_site(site, figures["move_cpu_ms"])
        if "mix" in parts:
            figures |= await mixed.play(
                folder, options.sockets, options.rates, options.seconds, flags
            )
        if "cut" in parts:
            figures |= await mixed.cut(folder, flags)
        if "master" in parts:
            figures |= await replies.measure(folder, options.seconds)
        if "sqlite" in parts:
            with Site(folder, WALLPASS_MASTER_THINK_MS="1000") as site:
                figures |= await default_site(site)
        for database in ("sqlite", "postgres"):
            for scenario in bystanders.SCENARIOS:
                if {"bystanders", f"{database}_{scenario.__name__}"} & set(parts):
                    figures |= await bystanders.measure(scenario, database, folder)
    return figures


def main():
    parts = ["small", "large", "mix", "cut", "master", "sqlite", "bystanders"]
    scenarios = [
        f"{db}_{it.__name__}" for db in ("sqlite", "postgres") for it in bystanders.SCENARIOS
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts + scenarios, default=parts)
    parser.add_argument("--sockets", type=int, default=5000, help="in `mix`: a multiple of 100")
    parser.add_argument(
        "--rates", type=int, nargs="+", default=[200], help="moves a second in `mix`, one by one"
    )
    parser.add_argument("--seconds", type=int, default=60, help="of each rate, and of `master`")
    parser.add_argument("--any-core", action="store_true", help="`mix` and `cut` without --cpu")
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="wallpass-load-") as folder:
        try:
            figures = asyncio.run(measure(parser.parse_args(), Path(folder)))
        except Exception as error:
            traceback.print_exc()
            print(json.dumps({"ok": False, "error": repr(error)}))
            return 1
    missed = [
        name
        for name, value in figures.items()
        for ending, holds in TARGETS.items()
        if name.endswith(ending) and not holds(value)
    ]
    print(json.dumps({"ok": not missed, "missed": missed, **figures}))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
