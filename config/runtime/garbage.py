"""When the web process collects garbage. Every room waits while it does.

A full collection reads every object of every open socket. Python would start one every few seconds,
as it counts whatever has outlived two young collections, even if that has since been freed.
"""

import gc
import sys
import time

_GROWTH = 1.5
_MOST_BYTES = 100 * 2**20
_LONGEST_WAIT_SECONDS = 900
_NEVER = 2**31 - 1
_blocks_after_last = _bytes_since_last = 0
_last_at = 0.0


def take_over() -> None:
    """Leave only the young generations to Python. What start-up loaded is never read again."""
    gc.freeze()
    # The middle generation holds what every socket is waiting on, so it is done in small parts.
    gc.set_threshold(gc.get_threshold()[0], 1, _NEVER)
    _note_size()


def count_received(data: bytes) -> None:
    """A body or a message may stay behind as garbage, and is only one object however large."""
    global _bytes_since_last
    _bytes_since_last += len(data)


def sweep() -> None:
    """Collect everything once memory may really have grown, and now and then in any case."""
    has_grown = sys.getallocatedblocks() > _GROWTH * _blocks_after_last
    is_overdue = time.monotonic() - _last_at > _LONGEST_WAIT_SECONDS
    if has_grown or is_overdue or _bytes_since_last > _MOST_BYTES:
        gc.collect()
        _note_size()


def _note_size() -> None:
    global _blocks_after_last, _bytes_since_last, _last_at
    _bytes_since_last = 0
    _blocks_after_last, _last_at = sys.getallocatedblocks(), time.monotonic()
