from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.commands._options import add_run_options, deadline, positive, positive_real

_PLAYER = "WEIGHTS[,setting=value...] with WEIGHTS a file, shipped or untrained; or run:COMMAND"
_VERDICTS = {True: "accepted", False: "rejected", None: "undecided"}


class Command(BaseCommand):
    help = "Play two versions of the engine against each other, and give the first one's Elo gain."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", help=_PLAYER)
        parser.add_argument("second", help="the same")
        limits = parser.add_mutually_exclusive_group()
        limits.add_argument("--nodes", type=positive, default=5000, help="per move (default 5000)")
        limits.add_argument("--movetime", type=positive, metavar="MS")
        parser.add_argument("--pairs", type=positive, default=500, help="openings, two games each")
        parser.add_argument(
            "--sprt",
            type=positive_real,
            metavar="ELO",
            help="stop once a gain of this size, against none, is accepted or rejected",
        )
        add_run_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from games.training._match import Match
        from games.training._players import Limit, PlayerError

        unit, gain = "movetime" if options["movetime"] else "nodes", options["sprt"]
        limit = Limit(unit, options[unit])
        players = options["first"], options["second"]
        if unit == "nodes" and sum(name.startswith("run:") for name in players) == 1:
            raise CommandError(
                "Give --movetime: under a node limit, only the program would forget its table."
            )
        match = Match(*players, limit, options["pairs"], options["seed"], gain)
        try:
            tally = match.run(options["workers"], deadline(options["seconds"]))
        except (PlayerError, ValueError) as error:
            raise CommandError(error) from error
        self.stdout.write(str(tally))
        self.stdout.write(tally.cost("CPU ms" if unit == "movetime" else "nodes"))
        if gain:
            ratio, verdict = tally.log_likelihood_ratio(gain), _VERDICTS[tally.verdict(gain)]
            self.stdout.write(f"gain of {gain:g} Elo: {verdict} (log-likelihood ratio {ratio:.2f})")
