"""`backup`: the whole site in one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from config.backup import saving, schema


class Command(BaseCommand):
    help = "Write every table and the site's keys to a new file. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--final", action="store_true", help="refuse while the site runs, so nothing follows it"
        )

    def handle(self, *args: Any, file: Path, final: bool, **options: Any) -> None:
        if final:
            schema.refuse_if_running()
        try:
            rows = saving.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}") from None
        except DatabaseError as error:
            raise CommandError(f"Cannot read the database: {error}") from None
        self.stdout.write(f"Saved {rows:,} rows to {file}.")
