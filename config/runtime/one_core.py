"""Keeping the sockets' threads on one core.

They take turns with the GIL thousands of times a second. Between cores each turn costs a wake-up
and a cold cache, and gains nothing, since only one of them can run Python at a time.
"""

import os
from typing import Any

from django.core.management.base import CommandError
from django.core.signals import request_started


def check(cpu: int) -> None:
    if not hasattr(os, "sched_getaffinity"):
        raise CommandError("--cpu works only on Linux.")
    if cpu not in (allowed := os.sched_getaffinity(0)):
        raise CommandError(f"--cpu must be one of {', '.join(map(str, sorted(allowed)))}.")


def keep_to(cpu: int) -> None:
    """For this thread and those that it starts from now on, except the threads that make pages."""
    allowed = os.sched_getaffinity(0)

    def release(**signal: Any) -> None:
        """A page may check a password, which is long work without the GIL."""
        os.sched_setaffinity(0, allowed)

    request_started.connect(release, weak=False)
    os.sched_setaffinity(0, {cpu})
