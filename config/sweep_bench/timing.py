"""Runs each sweep, and the refund of an outage, and counts the time and the queries."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.module_loading import import_string

from rooms.models import Game, Pulse
from rooms.services import outages

_OUTAGES = {"5 s": timedelta(seconds=5), "1 h": timedelta(hours=1)}


@dataclass(frozen=True)
class Cost:
    """The first run is kept apart, because it clears whatever has piled up."""

    first_ms: float
    median_ms: float
    queries: int


def measure(runs: int) -> dict[str, Cost]:
    costs = {name: _cost(import_string(name), runs) for name in settings.SWEEPS}
    for name, length in _OUTAGES.items():
        refund = _cost(outages.record_uptime, runs, silence=length)
        costs[f"Refund of a {name} outage"] = refund
    return costs


def report(idle: dict[str, Cost], busy: dict[str, Cost]) -> None:
    games = Game.objects.filter(ending="").count()
    print(f"{connection.display_name}, with no games and with {games:,} open slow games\n")
    print(f"{'':42}{'Median ms':>20}{'Queries':>14}{'First ms':>11}")
    print(f"{'':42}{'none':>10}{'many':>10}{'none':>8}{'many':>6}{'many':>11}")
    for name, without in idle.items():
        cost = busy[name]
        times = f"{without.median_ms:10.2f}{cost.median_ms:10.2f}"
        print(f"{name:42}{times}{without.queries:8}{cost.queries:6}{cost.first_ms:11.1f}")


def _cost(work: Callable[[], object], runs: int, silence: timedelta = timedelta()) -> Cost:
    run = partial(_milliseconds, work, silence)
    first, median = run(), statistics.median(run() for _run in range(runs))
    _last_pulse_was(silence)
    with CaptureQueriesContext(connection) as queries:
        work()
    return Cost(first, median, len(queries))


def _milliseconds(work: Callable[[], object], silence: timedelta) -> float:
    _last_pulse_was(silence)
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _last_pulse_was(ago: timedelta) -> None:
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now() - ago})
