"""Runs one target under a cap on memory and on each input's time.

A target is a module with a class `Target`: `make(random)` gives an input, and `check(input)` raises
on a fault and otherwise returns whether the parser accepted it.
"""

import importlib
import multiprocessing
import resource
import signal
import sys
import time
import traceback
from random import Random

TARGETS = ["records", "puzzle_files", "puzzle_actions", "sockets", "engine"]
MEMORY_MB = 1024
CPU_SECONDS = 2
# Compiled code sees no signal, and waiting uses no CPU, so the kernel ends those after this long.
_STUCK_SECONDS = 120
_MOST_FAILURES = 10


class TooSlow(BaseException):
    """Not an `Exception`, so that the code under test cannot swallow it."""


def run_capped(name, inputs, seed):
    forking = multiprocessing.get_context("fork")
    results = forking.SimpleQueue()
    child = forking.Process(target=lambda: results.put(_capped(name, inputs, seed)))
    child.start()
    child.join()
    return {"failures": 1, "exit_code": child.exitcode} if results.empty() else results.get()


def _capped(name, inputs, seed):
    from django.conf import settings

    from rooms.common import limits

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MB << 20, MEMORY_MB << 20))
    settings.ALLOWED_HOSTS = ["testserver", "localhost"]
    limits.count = lambda *_, **__: 0  # The limits would turn the inputs away unread.
    target = importlib.import_module(f"tests.fuzz.{name}").Target()
    result = fuzz(target, inputs, Random(f"{name} {seed}"))
    unit = 1 << 20 if sys.platform == "darwin" else 1 << 10
    return {**result, "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit}


def fuzz(target, inputs, random):
    signal.signal(signal.SIGPROF, _give_up)
    done = accepted = failures = slowest = 0
    began = time.process_time()
    while done < inputs and failures < _MOST_FAILURES:
        case, done = target.make(random), done + 1
        started = time.process_time()
        signal.alarm(_STUCK_SECONDS)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            accepted += target.check(case)
        except (Exception, TooSlow):
            failures += 1
            print(f"Input {done}: {case!r:.2000}\n{traceback.format_exc(-4)}", file=sys.stderr)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.alarm(0)
        slowest = max(slowest, time.process_time() - started)
    return {
        "inputs": done,
        "accepted": accepted,
        "failures": failures,
        "slowest_cpu_ms": round(1000 * slowest),
        "cpu_s": round(time.process_time() - began, 1),
    }


def _give_up(*_):
    raise TooSlow(f"over {CPU_SECONDS} s of CPU")
