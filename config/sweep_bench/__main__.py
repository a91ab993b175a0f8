"""What `sweep_bench` runs. It points the settings at its own data before Django reads them."""

import os
import sys
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from config.page_bench.scratch import set_up_django


def main(folder: Path, games: int, runs: int) -> None:
    set_up_django(folder, os.environ["DATABASE_URL"])
    from config.sweep_bench.population import fill
    from config.sweep_bench.timing import measure, report

    if connection.introspection.table_names():
        sys.exit("That database has tables in it. The benchmark needs an empty one.")
    call_command("migrate", verbosity=0)
    idle = measure(runs)
    print("Filling a scratch database...", file=sys.stderr)
    fill(games)
    report(idle, measure(runs))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
