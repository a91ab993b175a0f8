import json
from typing import Any

from django.core.management.base import BaseCommand

from games.tactics import shipped_rows

_FIELDS = ("id", "moves", "solution", "wins_in", "themes", "rating")


class Command(BaseCommand):
    help = "Print the wall tactics that come with Wallpass, one line of JSON each."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for row in shipped_rows():
            self.stdout.write(json.dumps({name: row[name] for name in _FIELDS}))
