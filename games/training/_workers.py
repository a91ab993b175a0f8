"""Threads that share out one list of work."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def run_workers(work: Callable[[int], None], workers: int, waiting: list[int]) -> None:
    """After an error or an interrupt `waiting` is emptied, so that the other threads stop too."""
    with ThreadPoolExecutor(workers) as pool:
        try:
            list(pool.map(work, range(workers)))
        finally:
            waiting.clear()
