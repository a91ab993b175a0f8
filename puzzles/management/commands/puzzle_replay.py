import io
import json
import sys
from collections.abc import Iterator
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError, CommandParser

from puzzles.management.commands._puzzle_files import load_puzzle
from puzzles.rules import Replay, replay


class Command(BaseCommand):
    help = "Judge attempts from standard input, one a line, and print a line of JSON for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a puzzle file")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["file"] == "-":
            raise CommandError("Standard input carries the attempts: give the puzzle as a file.")
        puzzle = load_puzzle(options["file"])
        unreadable = 0
        for number, line in _input_lines():
            try:
                result = replay(puzzle, *_attempt(line))
            except ValueError as error:
                # Answer all the same, so that the lines that follow stay paired with theirs.
                self.stderr.write(f"Line {number}: {error}")
                result, unreadable = Replay(None), unreadable + 1
            report = {"status": result.status, "moves": result.moves, "rejected": result.rejected}
            self.stdout.write(json.dumps(report))
            self.stdout.flush()
        if unreadable:
            raise CommandError(f"Lines that are not attempts: {unreadable}.")


def _input_lines() -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each as soon as it arrives, in any Unicode encoding."""
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    encoding = json.detect_encoding(stream.peek(4)[:4])
    cast(io.TextIOWrapper, sys.stdin).reconfigure(encoding=encoding, errors="replace", newline=None)
    for number, line in enumerate(sys.stdin, 1):
        if line := line.strip().removeprefix("\ufeff"):
            yield number, line


def _attempt(line: str) -> tuple[object, list[object]]:
    try:
        data = json.loads(line, object_pairs_hook=_keeping_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at column {error.colno}: {error.msg}.") from error
    except RecursionError as error:
        raise ValueError("brackets are nested too deeply.") from error
    members = {k.strip().lower(): v for k, v in data.items()} if isinstance(data, dict) else {}
    actions = members.get("actions", [])
    if not members.keys() & {"placement", "actions"} or not isinstance(actions, list):
        raise ValueError('expected {"placement": {...}, "actions": [...]}.')
    return members.get("placement", {}), actions


def _keeping_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Pad a repeated key with a space, so that the rules see a player who is placed twice."""
    members: dict[str, object] = {}
    for key, value in pairs:
        members[f"{key} " if key in members else key] = value
    return members
