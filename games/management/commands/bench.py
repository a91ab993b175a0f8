import resource
import sys
import time
from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any

import psutil
from django.core.management.base import BaseCommand

from games.engine.cache import compile_command, is_compiled
from games.management.commands._options import positive

if TYPE_CHECKING:
    from games.engine.master import Master

# From Master's own games, with walls in hand on both sides.
_MIDDLEGAMES = (
    "f8h f9 a4v g1h e2 e9 e3 e8 e4 e7 e5 d8h",
    "d1 d9 h2h d8 d2 d7 d3 d6 d4 c6h e4 e6h c3h g6h",
    "e2 e8 e3 e7 e4 e6 d3h d6 b3h d5 d4 c5h f3h e5h b4v a5h",
    "g3h f9 d1 d4h d2 f8 d3 c6h e3 f7 f3 f6 f4 f6h f2h h6h h2h e5v",
    "a5v b8h f3h d9 e2 d8 d2 d7 d3 d6 d4 c6h d5 e6h e5 d5 c5 d4 d3h a6h",
    "e8h b4v e2 f9 e3 g9 d3 g8 d4 g7 d5 g6 d6 f6 e6 f5 f4h e6h e5v d5v h4h d3v",
    "b8v d9 g4h d6h e2 d8 e3 d7 e4 c7 e5 a1v c4h e5v a4h d7 e4h b6h d5 d8 c5 e8 b5 a8h",
    "d1 a6h d2 g3h e2 e8 e3 e7 d7v e6 e4 e6h e3h e5 c3h c7h f4 g6h g4 d5 h4 h5h a3h e5 g4",
)
_SIGNATURE_DEPTH = 9
_MOVETIME_MS = 100


class Command(BaseCommand):
    help = "Measure the engine on one core: search speed, signature, perft, timing and memory."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--nodes", type=positive, default=300_000, help="for each position")

    def handle(self, *args: Any, **options: Any) -> None:
        # As on the site, a child compiles, so that the compiler's memory is not counted here.
        if not is_compiled():
            self.stderr.write("Compiling the engine...", style_func=str)
            psutil.Popen(compile_command()).wait()
        from games.engine.master import Master

        master, games = Master(), [game.split() for game in _MIDDLEGAMES]
        self._search(master, games, options["nodes"])
        self._perft(master)
        overrun = max(master.search(game, movetime_ms=_MOVETIME_MS).elapsed_ms for game in games)
        self.stdout.write(f"longest move  {overrun:.1f} ms, given {_MOVETIME_MS}")
        self.stdout.write(f"peak memory   {_peak_bytes() / 1e6:.0f} MB")

    def _search(self, master: "Master", games: list[list[str]], nodes: int) -> None:
        results = [master.search(game, nodes=nodes) for game in games]
        speed = 1000 * sum(r.nodes for r in results) / sum(r.elapsed_ms for r in results)
        self.stdout.write(f"search        {speed:,.0f} nodes/s over {len(games)} middlegames")
        signature = sum(master._search_to_depth(game, _SIGNATURE_DEPTH).nodes for game in games)
        self.stdout.write(f"signature     {signature} nodes to depth {_SIGNATURE_DEPTH}")

    def _perft(self, master: "Master") -> None:
        started = time.perf_counter()
        count = master.perft([], 4)
        speed = count / (time.perf_counter() - started)
        self.stdout.write(f"perft 4       {count:,} at {speed / 1e6:,.0f} million/s")


def _peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
