"""The time that reviews take on a real server, and the marks that they give Master's own moves.

Every game is imported, so the review does not know who played it. Prints one JSON line.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from games.engine.master import DEFAULT_MOVETIME_MS, Master
from games.rules import Position
from tests.support.site import Site
from tests.support.visitor import Visitor

PLIES, TARGET_S = 60, 20
# How often each kind of player makes a random move in place of a quick search.
SLIPS = {"careful": 0, "careless": 0.2, "wild": 0.6}


def play(choose, plies):
    moves, position = [], Position()
    while not position.is_over and len(moves) < plies:
        moves.append(choose(moves, position))
        position = position.play(moves[-1])
    return moves


def long_games(master, slips):
    """Seeded games that are not over before the 60th ply, cut there."""
    for seed in count():
        dice = random.Random(seed)

        def choose(moves, position, dice=dice):
            if len(moves) < 2 or dice.random() < slips:
                return dice.choice(dice.choice([position.pawn_moves(), position.legal_moves()]))
            return master.search(moves, nodes=2000).move

        if len(moves := play(choose, PLIES)) == PLIES:
            yield moves


def review(site, moves):
    """The review, and the seconds from asking for it to reading it."""
    visitor = Visitor(site.url)
    game = visitor.post("/games/import/", text=" ".join(moves))
    started = time.monotonic()
    visitor.post(f"{game}review/start/")
    while (found := json.loads(visitor.get(f"{game}review/progress/")))["status"] != "done":
        if found["status"] == "failed":
            raise RuntimeError(site.server.output())
        time.sleep(0.4)
    return found, round(time.monotonic() - started, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1, help="timed, for each kind of player")
    parser.add_argument("--master-games", type=int, default=0, help="of Master against itself")
    parser.add_argument("--think-ms", type=int, default=DEFAULT_MOVETIME_MS, help="in those")
    options = parser.parse_args()
    timed, own = [], {"moves": 0, "marked": 0}
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        master = Master()
        for players, slips in SLIPS.items():
            for moves in islice(long_games(master, slips), options.games):
                found, seconds = review(site, moves)
                timed.append({"players": players, "seconds": seconds, "marks": len(found["marks"])})
        for _ in range(options.master_games):
            moves = play(
                lambda so_far, _: master.search(so_far, movetime_ms=options.think_ms).move, 120
            )
            own["moves"] += len(moves)
            own["marked"] += len(review(site, moves)[0]["marks"])
    is_ok = all(game["seconds"] <= TARGET_S for game in timed) and not own["marked"]
    print(json.dumps({"ok": is_ok, "timed": timed, "masters_own": own}))
    return 0 if is_ok else 1


if __name__ == "__main__":
    sys.exit(main())
