from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from puzzles.generator import generate
from puzzles.management.commands._puzzle_files import count
from puzzles.rules import Puzzle, dump_puzzles
from puzzles.rules._fields import fold
from puzzles.solver import IDEAS
from puzzles.solver._quality import EASY_PAR

_FULL_NAMES = {
    "spending-the-trap": "trap",
    "decoy-pass": "decoy",
    "return-pass": "return",
    "choice-of-finisher": "finisher",
}


def _theme(text: str) -> str:
    """An idea by its short name or its full one, as in "Long shot" or "return_pass"."""
    name = fold(text)
    return _FULL_NAMES.get(name, name)


class Command(BaseCommand):
    help = "Make puzzles that meet all five points of a good puzzle, as JSON ready to import."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--seed",
            type=int,
            default=1,
            help="the first puzzle's seed; each further one takes the next (default: 1)",
        )
        parser.add_argument("--count", type=count, default=1, help="how many (default: 1)")
        parser.add_argument(
            "--par",
            type=int,
            choices=range(4, 10),
            help="4 needs a theme (default: 5 to 9, by the seed)",
        )
        parser.add_argument(
            "--theme", type=_theme, choices=IDEAS, help="the idea that each puzzle must need"
        )
        parser.add_argument(
            "-o", "--output", type=Path, help="a new file (default: standard output)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["par"] == EASY_PAR and not options["theme"]:
            raise CommandError("A good puzzle has par 5 to 9. Par 4 needs --theme.")
        if options["output"] is None:
            self._generate(self.stdout, options)
            return
        try:
            with options["output"].open("x", encoding="utf-8") as file:
                self._generate(file, options)
        except OSError as error:
            raise CommandError(f"Cannot write {options['output']}: {error.strerror}.") from error

    def _generate(self, output: Any, options: dict[str, Any]) -> None:
        made: list[Puzzle] = []
        bar = tqdm(total=options["count"], unit="puzzle", disable=not options["verbosity"])

        def show(tried: int, met: int) -> None:
            if tried % 5 == 0:
                bar.set_postfix_str(f"{tried} tried, {met} of 5 points")

        try:
            with bar:
                for seed in range(options["seed"], options["seed"] + options["count"]):
                    made.append(
                        generate(seed, par=options["par"], theme=options["theme"], progress=show)
                    )
                    bar.update()
        except KeyboardInterrupt:
            raise CommandError(f"Stopped. Puzzles written: {len(made)}.", returncode=130) from None
        finally:
            output.write(dump_puzzles(made))
