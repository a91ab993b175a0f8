import os
import re
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.ladder import RUNGS
from games.management.commands._options import natural, positive

# About what Master searches in its second on the site.
_SITE_NODES = 1_000_000


def odds(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(10|[0-9])(?:\+([0-7]))?", text)):
        raise ArgumentTypeError(f"{text!r} is not 0 to 10 walls and 0 to 7 ranks, such as 4+1")
    return int(found[1]), int(found[2] or 0)


class Command(BaseCommand):
    help = "Play the scripted players against Master at each rung, and rate the rungs in Elo."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--odds",
            type=odds,
            nargs="+",
            default=[(rung.master_walls, rung.head_start) for rung in RUNGS],
            metavar="WALLS[+RANKS]",
            help="Master's walls and the player's head start (default: the rungs)",
        )
        parser.add_argument("--players", nargs="+", metavar="NAME", help="default: all")
        parser.add_argument("--games", type=positive, default=20, help="at most, in each pairing")
        parser.add_argument(
            "--nodes", type=positive, default=_SITE_NODES, help="Master's ceiling for a move"
        )
        parser.add_argument(
            "--master", nargs="+", default=[], metavar="NAME=VALUE", help="settings, as in match"
        )
        parser.add_argument("--seed", type=natural, default=1)
        parser.add_argument("--workers", type=positive, default=os.cpu_count() or 1)

    def handle(self, *args: Any, **options: Any) -> None:
        from games.training._ladder_games import LadderBench, Odds
        from games.training._ladder_report import report
        from games.training._players import PlayerError
        from games.training.scripted import PLAYERS

        players = options["players"] or list(PLAYERS)
        if not set(players) <= PLAYERS.keys():
            raise CommandError(f"The players are {', '.join(PLAYERS)}.")
        bench = LadderBench(
            odds=[Odds(*each) for each in options["odds"]],
            players=players,
            games=options["games"],
            nodes=options["nodes"],
            seed=options["seed"],
            settings=options["master"],
        )
        try:
            results = bench.run(options["workers"])
        except PlayerError as error:
            raise CommandError(error) from error
        self.stdout.write(report(results))
