import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

_PACKAGES = Path(__file__).parents[3]


class Command(BaseCommand):
    help = "Time the sweeps with and without many slow games. The site's own data is not touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=100_000)
        parser.add_argument("--runs", type=int, default=15, help="timed runs of each sweep")
        parser.add_argument(
            "--database", default="", metavar="URL", help="an empty PostgreSQL database to fill"
        )

    def handle(self, *arguments: Any, **options: Any) -> None:
        if options["games"] < 1 or options["runs"] < 1:
            raise CommandError("It takes at least 1 game and 1 run.")
        with tempfile.TemporaryDirectory(prefix="wallpass-bench-") as scratch:
            # A process of its own, because this one's settings name the real database.
            command = [sys.executable, "-m", "config.sweep_bench", scratch]
            command += [str(options["games"]), str(options["runs"])]
            environment = {**os.environ, "DATABASE_URL": options["database"]}
            if status := subprocess.run(command, cwd=_PACKAGES, env=environment).returncode:
                raise SystemExit(status)
