"""The web process's garbage collection, its wait for the GIL, and the core that it keeps to."""

import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor

COLLECTED = """
import gc, sys
from config.runtime import garbage

garbage.take_over()
full = lambda: gc.get_stats()[2]["collections"]
before = full()
for _ in range(30):
    waiting = [[] for _ in range(sys.getallocatedblocks() // 10)]
    garbage.sweep()
print(full() - before)
closed = [[] for _ in range(sys.getallocatedblocks())]
for each in closed:
    each.append(each)
gc.collect(1)
del closed, each
garbage.sweep()
print(full() - before, gc.get_stats()[2]["collected"] > 1000)
garbage._last_at -= 3600
garbage.sweep()
print(full() - before)
for _ in range(101):
    garbage.count_received(bytes(2**20))
garbage.sweep()
garbage.sweep()
print(full() - before)
"""


def test_everything_is_collected_only_once_memory_has_grown_or_time_has_passed():
    done = subprocess.run(
        [sys.executable, "-c", COLLECTED], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == ["0", "1 True", "2", "3"], done.stderr


SWITCHED = """
import sys
from django.core.signals import request_finished, request_started
from config.runtime import gil

gil.set_up(has_workers={has_workers})
for signal in (request_started, request_started, request_finished, request_finished):
    signal.send(None)
    print(round(1000 * sys.getswitchinterval(), 1))
"""


@pytest.mark.parametrize(("has_workers", "last"), [(True, "0.5"), (False, "5.0")])
def test_the_wait_for_the_gil_is_short_while_there_may_be_long_work(tmp_path, has_workers, last):
    waits = Site(tmp_path).python(SWITCHED.format(has_workers=has_workers)).split()
    assert waits == ["0.5", "0.5", "0.5", last]


KEPT = """
import os, threading
from django.core.signals import request_started
from config.runtime import one_core

def report(is_a_page):
    if is_a_page:
        request_started.send(None)
    print(sorted(os.sched_getaffinity(0)))

one_core.keep_to(min(os.sched_getaffinity(0)))
for is_a_page in (True, False):
    thread = threading.Thread(target=report, args=[is_a_page])
    thread.start()
    thread.join()
"""


def test_a_page_may_use_every_core_while_other_threads_keep_to_one(tmp_path):
    cores = sorted(os.sched_getaffinity(0))
    lines = Site(tmp_path).python(f"exec({KEPT!r}, {{}})").splitlines()
    assert lines == [str(cores), str(cores[:1])]


def test_serve_keeps_to_the_core_that_it_is_given(tmp_path):
    site, core = Site(tmp_path), max(os.sched_getaffinity(0))
    site.furnish().start("--cpu", core, wait_for_master=False)
    try:
        Visitor(site.url).get("/")
        assert os.sched_getaffinity(site.server.child.pid) == {core}
    finally:
        site.kill()


def test_a_core_that_is_not_there_gets_one_line():
    with pytest.raises(CommandError, match="--cpu must be one of"):
        call_command("serve", "--cpu", "100000")
