import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.management.commands._options import add_run_options, deadline, positive
from games.tactics import Seen, Tactic, as_line, shipped_rows


class Command(BaseCommand):
    help = "Find wall tactics that are unlike the shipped ones, as lines of JSON for tactic_load."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=positive, default=10, help="how many (default 10)")
        parser.add_argument(
            "-o", "--output", type=Path, help="a new file (default: standard output)"
        )
        add_run_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        path, tally = options["output"], Counter[str]()
        try:
            file = path.open("x", encoding="utf-8") if path else nullcontext(self.stdout)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        try:
            with file as output:
                self._mine(output, tally, options)
        except KeyboardInterrupt:
            raise CommandError("Stopped. What was found is written.", returncode=130) from None
        finally:
            if options["verbosity"]:
                report = ", ".join(f"{name}: {count}" for name, count in tally.items())
                self.stderr.write(report, style_func=str)

    def _mine(self, output: Any, tally: Counter[str], options: dict[str, Any]) -> None:
        from games.tactics.mining import mine

        seen, until = Seen(map(Tactic.from_json, shipped_rows())), deadline(options["seconds"])
        tally.update(tactics=0, games=0, positions=0)
        bar = tqdm(total=options["count"], unit="tactic", disable=not options["verbosity"])
        with bar, closing(mine(options["seed"], options["workers"])) as finds:
            for tactic, positions, flaws in finds:
                tally.update({flaw.value: count for flaw, count in flaws.items()})
                tally.update(games=1, positions=positions)
                bar.set_postfix_str(f"{tally['games']} games", refresh=False)
                if tactic and seen.add(tactic):
                    output.write(as_line(tactic) + "\n")
                    output.flush()
                    tally["tactics"] += 1
                    bar.update()
                elif tactic:
                    tally["a near copy"] += 1
                if tally["tactics"] == options["count"] or time.monotonic() >= until:
                    return
