"""`puzzle_catalogue`: the spread of the shipped dailies, the proof of each entry, more weeks."""

import calendar
import json
from collections import Counter
from itertools import count as counting
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from puzzles import catalogue, solver
from puzzles.catalogue import _files as files
from puzzles.catalogue._likeness import fingerprints
from puzzles.catalogue._proof import faults
from puzzles.catalogue._spread import spread
from puzzles.catalogue._week import DAYS
from puzzles.generator._daily import daily
from puzzles.management.commands._puzzle_files import count


class Command(BaseCommand):
    help = "Print how varied the shipped daily puzzles are."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--prove", action="store_true", help="also solve every shipped puzzle again"
        )
        parser.add_argument(
            "--add-weeks",
            type=count,
            metavar="WEEKS",
            help="first generate more dailies, and add them to the source's catalogue",
        )

    def handle(self, *args: Any, prove: bool, add_weeks: int | None, **options: Any) -> None:
        quiet = None if options["verbosity"] else True
        if add_weeks:
            _add_dailies(add_weeks * DAYS, quiet)
        self._print_spread()
        if prove:
            solver.compile_ahead()
            entries = tqdm(catalogue.entries() + catalogue.dailies(), unit="puzzle", disable=quiet)
            if found := [f"{it.puzzle.slug}: {fault}" for it in entries for fault in faults(it)]:
                raise CommandError("\n".join(found))
            self.stdout.write(f"Proven: {len(entries)} puzzles.")

    def _print_spread(self) -> None:
        found = spread(catalogue.dailies())

        def share(number: int) -> str:
            return f"{number} ({number / found.puzzles:.0%})"

        def shares(counts: Counter[Any], keys: Any = None) -> str:
            return ", ".join(f"{key}: {share(counts[key])}" for key in keys or sorted(counts))

        days = Counter({calendar.day_abbr[day]: it for day, it in found.weekdays.items()})
        for name, value in {
            "Dailies": found.puzzles,
            "Two or more Finishers": share(found.with_two_finishers),
            "Someone on the bench": share(found.with_a_bench),
            "Mirror images or near copies": found.near_copies,
            "Last defender's row": shares(found.last_rows),
            "Shot from": shares(found.shots),
            "Idea needed": shares(found.ideas, solver.IDEAS),
            "Par": shares(found.pars),
            "Suits": shares(days, calendar.day_abbr),
        }.items():
            self.stdout.write(f"{name}: {value}")


def _add_dailies(number_wanted: int, quiet: bool | None) -> None:
    solver.compile_ahead()
    rows = files.daily_rows()
    seen = {each for row in rows + files.open_rows() for each in fingerprints(row["puzzle"], row)}
    for number in tqdm(range(len(rows), len(rows) + number_wanted), unit="puzzle", disable=quiet):
        made = (daily(number, seed) for seed in counting())
        row = next(it for it in made if seen.isdisjoint(fingerprints(it["puzzle"], it)))
        seen |= fingerprints(row["puzzle"], row)
        with files.DAILIES.open("a", encoding="utf-8") as file:
            print(json.dumps(row, separators=(",", ":")), file=file)
    catalogue.dailies.cache_clear()
