import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from puzzles.management.commands._puzzle_files import load_puzzle, positive
from puzzles.rules import Puzzle
from puzzles.solver import Budget, BudgetExceeded, Solution, assess, solve


class Command(BaseCommand):
    help = "Prove a puzzle's par and print it with one solution, as a line of JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        default = Budget()
        parser.add_argument("file", help="a puzzle file, or - for standard input")
        parser.add_argument(
            "--seconds",
            type=positive,
            default=default.seconds,
            help="time budget (default: %(default)g)",
        )
        parser.add_argument(
            "--megabytes",
            type=positive,
            default=default.megabytes,
            help="memory budget (default: %(default)g)",
        )
        parser.add_argument(
            "--quality",
            action="store_true",
            help="also count the optimal lines and measure the five points of a good puzzle",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        puzzle = load_puzzle(options["file"])
        budget = Budget(options["seconds"], options["megabytes"])
        try:
            report = (
                _assessed(puzzle, budget) if options["quality"] else _solved(solve(puzzle, budget))
            )
        except BudgetExceeded as error:
            option = "--seconds" if error.resource == "time" else "--megabytes"
            raise CommandError(f"{error} Raise its budget with {option}.", returncode=3) from error
        self.stdout.write(json.dumps(report))


def _solved(solution: Solution | None) -> dict[str, object]:
    if solution is None:
        return {"par": None}
    return {"par": solution.moves, "placement": solution.placement, "actions": solution.actions}


def _assessed(puzzle: Puzzle, budget: Budget) -> dict[str, object]:
    quality = assess(puzzle, budget)
    if quality is None:
        return _solved(None)
    points = {point.code: {"met": point.met, "detail": str(point)} for point in quality.points}
    return _solved(quality.analysis.solution) | {
        "lines": quality.analysis.line_count,
        "points": points,
    }
