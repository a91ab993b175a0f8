"""What `page_bench` runs. It points the settings at its own folder before Django reads them."""

import sys
from pathlib import Path

from django.core.management import call_command

from config.page_bench.scratch import set_up_django


def _prepare_folder(folder: Path, marker: Path) -> bool:
    """Whether the folder is already filled. Anything else in it is somebody's data."""
    if marker.is_file():
        return True
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        sys.exit(f"{folder} is neither empty nor left by a page_bench of this size.")
    folder.mkdir(parents=True, exist_ok=True)
    return False


def main(folder: Path, only: str, games: int, accounts: int, requests: int) -> int:
    marker = folder / f"page-bench-{games}-{accounts}"
    is_filled = _prepare_folder(folder, marker)
    set_up_django(folder)
    from config.page_bench import population, timing

    call_command("migrate", verbosity=0)
    if not is_filled:
        print("Filling a scratch database...", file=sys.stderr)
        population.fill(games, accounts)
        marker.touch()
    return 0 if timing.report(requests, only) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2], *map(int, sys.argv[3:])))
