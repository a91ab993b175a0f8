"""Compiles every entry point by calling each of them once."""

from games.engine import cache
from games.engine.master import Master


def compile_all() -> None:
    master = Master()
    master.legal_moves([])
    master.perft([], 1)
    cache._mark_compiled()
