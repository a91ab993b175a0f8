"""`puzzle_load`: the shipped catalogue. Every `migrate` does the same."""

from typing import Any

from puzzles.services import catalogue_rows
from rooms.common.database_command import DatabaseCommand


class Command(DatabaseCommand):
    help = "Publish the shipped puzzles that this database has never seen."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"New puzzles: {catalogue_rows.load_catalogue()}.")
