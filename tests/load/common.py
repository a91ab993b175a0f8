"""What the load run and the fault run share."""

import gc
import json
import resource
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from websockets.asyncio.client import connect


def in_site(site, call):
    """Run a function of `seed` on a site's database, and return the JSON that it prints."""
    return json.loads(site.python(f"from tests.load import seed; seed.{call}"))


def dial(port, code, cookie):
    return connect(
        f"ws://127.0.0.1:{port}/ws/room/{code}/",
        additional_headers={"Cookie": cookie},
        compression=None,
        ping_interval=None,
        open_timeout=12,
        close_timeout=1,
        proxy=None,
    )


def allow_many_sockets():
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 65_536), hard))


@contextmanager
def no_collections():
    """This process's own garbage collections would count as the server's latency."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def cpu_seconds(process):
    """Of a process and its children, living and ended."""
    leader, total = psutil.Process(process.child.pid), 0
    for member in (leader, *leader.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def peak_rss_mb(process):
    """The most that a process has held, added to that of each of its children."""
    leader = psutil.Process(process.child.pid)
    statuses = [
        Path(f"/proc/{each.pid}/status").read_text() for each in (leader, *leader.children())
    ]
    return round(sum(int(text.partition("VmHWM:")[2].split()[0]) for text in statuses) / 1024)


def say(text):
    print(text, file=sys.stderr, flush=True)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def latency_figures(name, seconds):
    shares = {"p50": 0.5, "p99": 0.99, "max": 1}
    return {f"{name}_{p}_ms": round(1000 * percentile(seconds, at)) for p, at in shares.items()}
