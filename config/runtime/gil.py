"""How long a thread waits for the GIL before it asks for it."""

import sys
import threading
from typing import Any

from django.core.signals import request_finished, request_started

# A move gives up the GIL at each statement and row. While another thread is busy with a download or
# a review, it waits this long each time to get it back.
SHORT_SECONDS = 0.0005
# Python's default. The sockets' threads soon give up the GIL unasked, so among themselves a shorter
# wait only wakes them for nothing.
LONG_SECONDS = 0.005

_lock = threading.Lock()
_pages = 0


def set_up(*, has_workers: bool) -> None:
    """The wait is short whenever there may be long work: a worker's, or a page's."""
    sys.setswitchinterval(SHORT_SECONDS if has_workers else LONG_SECONDS)
    if not has_workers:
        request_started.connect(_page_started)
        request_finished.connect(_page_finished)


def _page_started(**signal: Any) -> None:
    _count_pages(1)


def _page_finished(**signal: Any) -> None:
    _count_pages(-1)


def _count_pages(change: int) -> None:
    global _pages
    with _lock:
        _pages = max(0, _pages + change)
        sys.setswitchinterval(SHORT_SECONDS if _pages else LONG_SECONDS)
