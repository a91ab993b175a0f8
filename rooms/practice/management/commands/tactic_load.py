"""`tactic_load`: more tactics for this site. Each is proved again, so only its moves are read."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from games import tactics
from games.records import RecordError, text_of
from games.rules import MoveError, Position, parse_move
from rooms.common.database_command import DatabaseCommand
from rooms.practice.models import Tactic
from rooms.practice.services import library


class Command(DatabaseCommand):
    help = "Add the tactics in a file from tactic_mine to those that this site offers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        from games.engine.master import Master

        games, master, added = _read(file), Master(), 0
        stored = Tactic.objects.filter(owner=None).values_list("data", flat=True)
        seen = tactics.Seen(map(tactics.Tactic.from_json, stored))
        for number, moves in tqdm(games.items(), unit="tactic", disable=None):
            found = tactics.prove(master.appraise, moves)
            if isinstance(found, tactics.Tactic) and seen.add(found):
                added += library.add([found.as_json()])
            else:
                why = found.value if isinstance(found, tactics.Flaw) else "the site has one like it"
                self.stderr.write(f"Line {number} is left out: {why}.")
        self.stdout.write(f"New tactics: {added}.")


def _read(file: Path) -> dict[int, list[str]]:
    """Each line's moves, by its number. One bad line stops the command before anything is added."""
    try:
        lines = text_of(file.read_bytes()).splitlines()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except RecordError as error:
        raise CommandError(f"Cannot read {file}: {error}") from error
    games = {number: _moves(number, line) for number, line in enumerate(lines, 1) if line.strip()}
    if not games:
        raise CommandError(f"{file} is empty.")
    return games


def _moves(number: int, line: str) -> list[str]:
    try:
        match json.loads(line):
            case {"moves": list(moves)}:
                Position.after(map(str, moves))
                return [parse_move(move) for move in moves]
    except MoveError as error:
        raise CommandError(f"Line {number} has a move that cannot be played: {error}") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"Line {number} is not a whole line of JSON: {error}.") from error
    raise CommandError(f'Line {number} has no list of "moves".')
