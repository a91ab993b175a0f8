"""`puzzle_export`: puzzles as JSON."""

import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from puzzles.models import Puzzle
from puzzles.services import library
from rooms.common.database_command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Write the latest content of some puzzles, or of all, as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG")
        parser.add_argument("-o", "--output", type=Path, help="instead of standard output")
        parser.add_argument(
            "--format",
            type=int,
            choices=(1, 2),
            default=1,
            help="2 adds the difficulty, the place in the list and daily-only (default: 1)",
        )

    def handle(self, *args: Any, slugs: list[str], output: Path | None, **options: Any) -> None:
        known = {puzzle.slug: puzzle for puzzle in Puzzle.objects.select_related("latest")}
        wanted = dict.fromkeys(slug.lower() for slug in slugs) or known
        if missing := [slug for slug in wanted if slug not in known]:
            raise CommandError(f"No puzzle has the slug {', '.join(map(repr, missing))}.")
        text = library.export((known[slug] for slug in wanted), options["format"])
        if output is None:
            # JSON is UTF-8 whatever the locale, or the file could not be imported again.
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            self.stdout.write(text)
            return
        try:
            output.write_text(text, encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from None
