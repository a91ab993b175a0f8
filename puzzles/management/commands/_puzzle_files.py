"""What the puzzle commands that need no database have in common."""

import sys
from argparse import ArgumentTypeError
from pathlib import Path

from django.core.management.base import CommandError

from puzzles.rules import MAX_FILE_BYTES, InvalidPuzzle, Puzzle, read_puzzle


def load_puzzle(name: str) -> Puzzle:
    """The one puzzle in a file, or on standard input for "-"."""
    try:
        if name == "-":
            return read_puzzle(sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
        with Path(name).open("rb") as file:
            return read_puzzle(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    except InvalidPuzzle as error:
        raise CommandError("\n".join(f"{name}: {problem}" for problem in error.problems)) from error


def positive(text: str) -> float:
    if not float(text) > 0:
        raise ArgumentTypeError("must be greater than 0")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)
