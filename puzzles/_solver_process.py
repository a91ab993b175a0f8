"""The child process in which the site solves and generates. It imports no Django.

It reads one JSON question and prints JSON lines, each adding to the answer, so that what was
proven before the budget ran out is kept.
"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from puzzles import rules, solver

Json = dict[str, Any]


def _plan(solution: solver.Solution | None) -> Json | None:
    return (
        {"placement": solution.placement, "actions": list(solution.actions)} if solution else None
    )


def _hint(question: Json, budget: solver.Budget) -> Iterator[Json]:
    puzzle = rules.parse_puzzle(question["puzzle"])
    placement, played = question["placement"], question["actions"]
    if not played:
        yield {"plan": _plan(solver.complete_placement(puzzle, placement, budget))}
        return
    state = rules.replay(puzzle, placement, played).state
    rest = solver.best_continuation(puzzle, state, budget) if state else None
    yield {"plan": {"placement": placement, "actions": [*played, *rest]} if rest else None}


def _solve(question: Json, budget: solver.Budget) -> Iterator[Json]:
    puzzle = rules.parse_puzzle(question["puzzle"])
    yield {"plan": _plan(solver.solve(puzzle, budget))}
    if analysis := solver.analyse(puzzle, budget):
        yield {"lines": analysis.line_count}
    if analysis and (quality := solver.assess(puzzle, budget)):
        yield {"points": [asdict(point) for point in quality.points]}


def _generate(question: Json, budget: solver.Budget) -> Iterator[Json]:
    # Imported here so that a hint does not wait for it.
    from puzzles.generator import generate

    puzzle = generate(question["seed"], par=question["par"], seconds=budget.seconds)
    yield {"puzzle": rules.to_data(puzzle)}


def main(kind: str) -> None:
    question = json.load(sys.stdin)
    os.nice(question["nice"])
    budget = solver.Budget(seconds=question["seconds"], megabytes=question["megabytes"])
    try:
        for part in {"hint": _hint, "solve": _solve, "generate": _generate}[kind](question, budget):
            print(json.dumps(part), flush=True)
    except solver.BudgetExceeded:
        print(json.dumps({"exhausted": True}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
