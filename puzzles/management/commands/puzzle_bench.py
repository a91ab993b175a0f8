import multiprocessing
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import psutil
from django.core.management.base import BaseCommand, CommandError, CommandParser

from puzzles.catalogue import entries
from puzzles.generator._random import random_puzzle
from puzzles.management.commands._puzzle_files import count, positive
from puzzles.rules import Puzzle
from puzzles.solver import Budget, BudgetExceeded, compile_ahead, solve
from puzzles.solver._budget import Meter
from puzzles.solver._plain import plain_search
from puzzles.solver._solve import par_within

_SLOW_SECONDS = 5
_HARDEST = 3
_PARTS = ("catalogue", "plain", "hardest", "random", "roomy")
_T = TypeVar("_T")


class Command(BaseCommand):
    help = (
        "Time the puzzle solver: on the catalogue, against a plain search, and on random puzzles."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--seed", type=int, default=0, help="the first random puzzle (default: 0)"
        )
        parser.add_argument("--attackers", type=int, choices=range(2, 7), default=6)
        parser.add_argument("--only", choices=_PARTS, help="run one part")
        parser.add_argument(
            "--count",
            type=count,
            help="random puzzles in a part (default: 12 against the plain search, else 100)",
        )
        parser.add_argument(
            "--seconds", type=positive, default=60, help="time limit of each search (default: 60)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        budget = Budget(options["seconds"])
        compile_ahead()
        for part in [options["only"]] if options["only"] else _PARTS:
            number = options["count"] or (12 if part == "plain" else 100)
            puzzles = {
                seed: random_puzzle(seed, options["attackers"], roomy=part == "roomy")
                for seed in range(options["seed"], options["seed"] + number)
            }
            if part == "catalogue":
                self._catalogue()
            elif part == "plain":
                self._against_plain(puzzles, budget)
            elif part == "hardest":
                seeds = sorted(puzzles, key=lambda seed: _work(puzzles[seed], budget))[-_HARDEST:]
                self._against_plain({seed: puzzles[seed] for seed in seeds}, budget)
            else:
                self._random(part, puzzles, budget)

    def _catalogue(self) -> None:
        puzzles = [entry.puzzle for entry in entries()]
        seconds = [_timed(partial(solve, puzzle))[0] for puzzle in puzzles]
        self.stdout.write(
            f"catalogue: {len(puzzles)} puzzles, {_spread(seconds)}, "
            f"the whole process {psutil.Process().memory_info().rss / 2**20:.0f} MB"
        )

    def _against_plain(self, puzzles: dict[int, Puzzle], budget: Budget) -> None:
        """A plain search that is cut off gives a lower bound.

        A puzzle on which both are cut off gives no ratio, and its line says so.
        """
        ratios = []
        for seed, puzzle in puzzles.items():
            fast, found = _timed_afresh(partial(solve, puzzle, budget))
            slow, plain = _timed(partial(plain_search, puzzle, None, budget))
            par = "unknown" if isinstance(found, BudgetExceeded) else found and found.moves
            if isinstance(plain, BudgetExceeded):
                detail = "cut off"
            elif par not in ("unknown", plain[0]):
                raise CommandError(f"Seed {seed}: the solver says {par}, plain search {plain[0]}.")
            else:
                detail = f"{plain[1] / slow:,.0f} states/s"
            self.stdout.write(
                f"seed {seed}: par {par}, solver {fast:.3f} s, plain {slow:.1f} s ({detail})"
            )
            if slow >= _SLOW_SECONDS and (par, detail) != ("unknown", "cut off"):
                ratios.append(slow / fast)
        if ratios:
            self.stdout.write(
                f"plain: {len(ratios)} puzzles took it {_SLOW_SECONDS} s or more; the solver is "
                f"{statistics.median(ratios):,.0f}x faster at the median, "
                f"{min(ratios):,.1f}x at least"
            )

    def _random(self, part: str, puzzles: dict[int, Puzzle], budget: Budget) -> None:
        results = {seed: _timed(partial(solve, p, budget)) for seed, p in puzzles.items()}
        times = [seconds for seconds, _ in results.values()]
        unsettled = [seed for seed, (_, r) in results.items() if isinstance(r, BudgetExceeded)]
        self.stdout.write(
            f"{part}: {len(puzzles)} puzzles, {_spread(times)}, "
            f"seeds over budget: {unsettled or 'none'}"
        )


def _timed(search: Callable[[], _T]) -> tuple[float, _T | BudgetExceeded]:
    result: _T | BudgetExceeded
    started = time.perf_counter()
    try:
        result = search()
    except BudgetExceeded as error:
        result = BudgetExceeded(error.resource)  # The original's traceback holds the whole search.
    return time.perf_counter() - started, result


def _timed_afresh(search: Callable[[], _T]) -> tuple[float, _T | BudgetExceeded]:
    """In a new process, which starts in the interpreter and pays for loading the machine code."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_timed, search).result()


def _work(puzzle: Puzzle, budget: Budget) -> int:
    meter = Meter(budget)
    with suppress(BudgetExceeded):
        par_within(puzzle, meter)
    return meter.positions


def _spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    median, ninth = statistics.median(ordered), ordered[len(ordered) * 9 // 10]
    return f"median {median:.3f} s, 90th percentile {ninth:.3f} s, slowest {ordered[-1]:.3f} s"
