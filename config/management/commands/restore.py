"""`restore`: a site from its backup."""

import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from config.backup import restoring

_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError)


class Command(BaseCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup of either. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a database that has players"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with ZipFile(file) as archive:
                rows = restoring.restore(archive, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error}") from None
        except _DAMAGE as error:
            raise CommandError(f"{file} is damaged, or is not a backup: {error}") from None
        self.stdout.write(f"Restored {rows:,} rows.")
