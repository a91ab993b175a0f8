"""`make faults`: keeps games going while it kills its own servers, then audits the database."""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import psutil

from tests.load.absent import Absentees
from tests.load.audit import activity, audit
from tests.load.bot import PING_SECONDS, Bot
from tests.load.common import in_site, say
from tests.load.crowd import running
from tests.support.services import full_stack, worker
from tests.support.site import Site

FULL_RUN = 100
MASTER_SECONDS = 15
STUCK_SECONDS = 45
# Far less than any sender waits for a server that hangs.
MOVE_SECONDS = 2
THINK = {"WALLPASS_MASTER_THINK_MS": "300"}


class Run:
    def __init__(self, seed, plant, outage):
        self.rng, self.plant, self.outage = random.Random(seed), plant, outage
        self.faults, self.broken, self.activity = Counter(), Counter(), Counter()
        self.slowest_master = self.slowest_move = 0

    async def endure(self, site, ports, faults, absentees):
        """Play on a site through each `(name, kill, start)`, and then audit it."""
        absentees.sign_up(site, len(faults))
        online = in_site(site, "rooms(2, 'rated')") + in_site(site, "rooms(1)")
        humans, against_master = self._bots(online, ports), in_site(site, "rooms(2, 'computer')")
        challengers = self._bots(against_master, ports)
        bots = humans + challengers
        async with running(bot.run() for bot in bots):
            await self._recover(bots, challengers)
            for name, kill, start in faults:
                await asyncio.sleep(self.rng.uniform(0, 0.5))
                await absentees.move_while_senders_hang(self.rng.choice(ports))
                await asyncio.to_thread(kill)
                await asyncio.sleep(self.outage or self.rng.uniform(0, 1))
                await asyncio.to_thread(start)
                absentees.revive_senders()
                seconds = await self._recover(bots, challengers)
                self.slowest_master = max(self.slowest_master, seconds)
                self.faults[name] += 1
                say(f"{self.faults.total():3} {name}: Master answered after {seconds:.1f} s")
                if self.broken["stuck_games"]:
                    break
            (lost, delivered), _rested = await asyncio.gather(
                absentees.audit(site), self._come_to_rest(bots, challengers)
            )
        if self.plant:
            in_site(site, "lose_a_move()")
        stored = in_site(site, "stored()")
        self.broken.update(audit(bots, stored))
        self.broken.update(lost)
        self.activity.update(activity(bots, stored) | delivered)
        self.slowest_move = max(self.slowest_move, *absentees.move_seconds)

    def _bots(self, rooms, ports):
        return [Bot(r["code"], c, ports, self.rng.random()) for r in rooms for c in r["cookies"]]

    async def _recover(self, bots, challengers):
        """Wait until every player has seen a new move of their opponent's; return Master's time."""
        since, waiting, master_seconds = time.monotonic(), bots, 0
        while waiting and time.monotonic() - since < STUCK_SECONDS:
            await asyncio.sleep(0.1)
            if any(bot in challengers for bot in waiting):
                master_seconds = time.monotonic() - since
            waiting = [bot for bot in waiting if bot.opponent_moved_at < since]
        self.broken["stuck_games"] += len({bot.code for bot in waiting})
        return master_seconds

    async def _come_to_rest(self, bots, challengers):
        """No more moves, no more mangling, and time for heartbeats to mend what was dropped."""
        for bot in bots:
            bot.is_playing, bot.mangling = False, 0
        since = time.monotonic()
        while time.monotonic() - since < STUCK_SECONDS:
            await asyncio.sleep(0.1)
            is_quiet = (
                time.monotonic() - max(since, *(b.advanced_at for b in bots)) > 4 * PING_SECONDS
            )
            if is_quiet and not any(bot.waits_for_opponent for bot in challengers):
                return

    def report(self):
        is_ok = not any(self.broken.values()) and self.slowest_master <= MASTER_SECONDS
        is_ok &= self.slowest_move <= MOVE_SECONDS
        if self.faults.total() >= FULL_RUN:  # A short run may end before any rated game does.
            is_ok &= all(self.activity.values())
        return {
            "ok": is_ok,
            "faults": self.faults.total(),
            "by_kind": self.faults,
            **self.broken,
            "master_slowest_s": round(self.slowest_master, 1),
            "move_with_senders_down_slowest_ms": round(1000 * self.slowest_move),
            **self.activity,
        }


def kill_in_mid_search(process):
    """The child that searches is the busy one."""
    children, deadline = psutil.Process(process.child.pid).children(), time.monotonic() + 10
    while time.monotonic() < deadline:
        before = sum(child.cpu_times().user for child in children)
        time.sleep(0.08)
        if sum(child.cpu_times().user for child in children) - before > 0.015:
            break
    process.kill()


async def on_the_full_stack(run, folder, count, absentees):
    with ExitStack() as stack:
        environment = THINK | absentees.environment
        first = stack.enter_context(full_stack(folder, durable=True, **environment))
        (folder / "second").mkdir()
        second = stack.enter_context(Site(folder / "second", **first.environment))
        master = stack.enter_context(worker(first))
        notices = stack.enter_context(worker(first, "notices", 2))
        daphnes = cycle([first, second])

        def kill_workers():
            notices.kill()
            kill_in_mid_search(master)

        def start_workers():
            for process in (notices, master):
                process.start(" ready.")

        def turns():
            while True:
                daphne = next(daphnes)
                yield "daphne", daphne.kill, daphne.start
                yield "worker", kill_workers, start_workers
                yield "redis", first.redis.process.kill, first.redis.start
                yield "postgres", first.postgres.process.kill, first.postgres.start

        await run.endure(first, [first.port, second.port], [*islice(turns(), count)], absentees)


async def on_the_default_set_up(run, folder, count, absentees):
    with Site(folder, **THINK, **absentees.environment) as site:
        await run.endure(site, [site.port], [("serve", site.kill, site.start)] * count, absentees)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=FULL_RUN, help="a fifth are of `serve`")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--outage", type=float, help="seconds until a restart; default: up to 1")
    parser.add_argument("--plant", action="store_true", help="lose a move, to show that it is seen")
    options = parser.parse_args()
    run, of_serve = Run(options.seed, options.plant, options.outage), -(-options.faults // 5)
    for scenario, count in (
        (on_the_full_stack, options.faults - of_serve),
        (on_the_default_set_up, of_serve),
    ):
        if count > 0:
            with (
                tempfile.TemporaryDirectory(prefix="wallpass-faults-") as folder,
                Absentees(Path(folder)) as absentees,
            ):
                asyncio.run(scenario(run, Path(folder), count, absentees))
    report = run.report()
    print(json.dumps(report))
    return 0 if report["ok"] else 1


if __name__ == "__main__":
    sys.exit(main())
