"""How long a site takes to judge the known moves of tactics. It prints one line of JSON."""

import json
import random
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.site import Site
from tests.support.tactics import shipped
from tests.support.visitor import Visitor

TACTICS = 100


def judging_times(visitor, tactic):
    """The milliseconds for a wrong move, and then for each move of the solution."""
    wrong = next(move for move, answer in tactic.answers[0].items() if not answer.wins)
    tries = [(0, wrong), *list(enumerate(tactic.solution))[::2]]
    for ply, move in tries:
        started, line = time.perf_counter(), " ".join(tactic.solution[:ply])
        reply = visitor.post_json(f"/practice/tactics/{tactic.id}/move/", move=move, line=line)
        yield 1000 * (time.perf_counter() - started)
    assert reply["verdict"] == "solved", tactic.id


def main():
    sample = random.Random(1).sample(list(shipped().values()), TACTICS)
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        visitor = Visitor(site.url)
        times = sorted(ms for tactic in sample for ms in judging_times(visitor, tactic))
    figures = {"median": statistics.median(times), "p99": times[len(times) * 99 // 100]}
    figures["worst"] = times[-1]
    print(json.dumps({"moves": len(times), **{f"{k}_ms": round(v) for k, v in figures.items()}}))


if __name__ == "__main__":
    main()
