"""What is measured with the mix, on one web process with PostgreSQL and Redis."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager

from tests.load.common import (
    cpu_seconds,
    in_site,
    latency_figures,
    no_collections,
    peak_rss_mb,
    say,
)
from tests.load.house import full_house
from tests.load.wire import PING_SECONDS
from tests.support.services import full_stack

CUT_SOCKETS = 2000


@asynccontextmanager
async def _site_with(sockets, folder, flags):
    say(f"The mix, with {sockets:,} sockets: setting up")
    folder.mkdir()
    with full_stack(folder, durable=True) as site:
        seeded = in_site(site, f"house({sockets})")
        in_site(site, "analyse()")
        site.kill()
        site.start(*flags)
        async with full_house(site.port, seeded) as house:
            await asyncio.sleep(PING_SECONDS)
            yield site, house


def _cpu_seconds(site):
    processes = {"web": site.server, "database": site.postgres.process, "redis": site.redis.process}
    used = {name: cpu_seconds(process) for name, process in processes.items()}
    return Counter(used, load=time.process_time())


async def play(folder, sockets, rates, seconds, flags=()):
    """`flags` are for `serve`. Each rate but the first is in the names of its figures."""
    figures = {}
    async with _site_with(sockets, folder / "mix", flags) as (site, house):
        for rate in rates:
            name = f"mix_at_{rate}" if figures else "mix"
            say(f"{rate} moves/s for {seconds} s")
            with no_collections():
                cpu, counts, started = _cpu_seconds(site), house.counts(), time.perf_counter()
                latencies, delays = await house.play(rate, seconds)
                cpu, elapsed = _cpu_seconds(site) - cpu, time.perf_counter() - started
            own = {
                **latency_figures(name, latencies),
                **latency_figures(f"{name}_load_delay", delays),
                f"{name}_cores": {who: round(used / elapsed, 2) for who, used in cpu.items()},
                f"{name}_counts": house.counts() - counts,
                f"{name}_troubles": len(house.troubles),
                f"{name}_rss_mb": peak_rss_mb(site.server),
            }
            say(f"{own} {set(house.troubles) or ''}")
            figures |= own
    return figures


async def cut(folder, flags=()):
    async with _site_with(CUT_SOCKETS, folder / "cut", flags) as (_site, house):
        with no_collections():
            await house.play(per_second=80, seconds=10)
            say("Everyone reconnects")
            seconds = await house.cut_all()
            # Every game goes on, until any work that the server has put off is over.
            latencies, _delays = await house.play(per_second=80, seconds=15)
        return {
            "cut_in_step_s": round(seconds, 1),
            **latency_figures("cut_then", latencies),
            "cut_troubles": len(house.troubles),
        }
