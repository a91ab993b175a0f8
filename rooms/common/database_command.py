"""The base of the commands that need the site's database."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            advice = "If the site has never been started, run `migrate` first."
            raise CommandError(f"Cannot use the database: {error}. {advice}") from None
