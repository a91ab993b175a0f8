"""`puzzle_import`: puzzles from JSON files, as drafts."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from puzzles.services import library
from puzzles.services.drafts import Draft
from rooms.common.database_command import DatabaseCommand
from rooms.common.refusals import Refusal


class Command(DatabaseCommand):
    help = "Import puzzles as drafts. If anything is wrong, nothing is imported."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
        parser.add_argument(
            "--replace", action="store_true", help="change puzzles of the same slug"
        )

    def handle(self, *args: Any, files: list[str], replace: bool, **options: Any) -> None:
        contents: dict[str, Draft] = {}
        for name in files:
            for content in _read(name):
                if contents.setdefault(content.slug, content) != content:
                    raise _refusal(f"{name}: Another file has the slug “{content.slug}” too.")
        try:
            outcomes = library.import_puzzles(list(contents.values()), replace=replace)
        except Refusal as refusal:
            advice = "" if replace else "\n--replace makes the file's teams the latest."
            raise _refusal(f"{refusal}{advice}") from None
        self.stdout.write(library.summary(outcomes))


def _refusal(reasons: str) -> CommandError:
    return CommandError(f"Nothing was imported.\n{reasons}")


def _read(name: str) -> list[Draft]:
    try:
        if name == "-":
            return library.read(sys.stdin.buffer)
        with Path(name).open("rb") as file:
            return library.read(file)
    except OSError as error:
        raise _refusal(f"{name}: {error.strerror}.") from None
    except Refusal as refusal:
        raise _refusal("\n".join(f"{name}: {line}" for line in str(refusal).splitlines())) from None
