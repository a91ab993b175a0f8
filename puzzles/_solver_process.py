"""The child process in which the site solves and generates. It imports no Django.

It reads one JSON question and prints JSON lines, each adding to the answer, so that what was
proven before the budget ran out is kept.
"""

import json
import os
import sys
from bisect import bisect
from collections.abc import Iterator
from dataclasses import asdict
from functools import cache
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

    @cache
    def plan_after(moves: int) -> Json | None:
        if not moves:
            return _plan(solver.complete_placement(puzzle, placement, budget))
        state = rules.replay(puzzle, placement, played[:moves]).state
        rest = solver.best_continuation(puzzle, state, budget) if state else None
        return {"placement": placement, "actions": [*played[:moves], *rest]} if rest else None

    if not played or plan_after(len(played)):
        yield {"plan": plan_after(len(played))}
        return
    yield {"plan": None, "dead_end": True}
    # A goal is possible up to some action, and never after it.
    sound = bisect(range(1, len(played)), False, key=lambda moves: not plan_after(moves))
    yield {"plan": plan_after(sound)}


def _solve(question: Json, budget: solver.Budget) -> Iterator[Json]:
    puzzle = rules.parse_puzzle(question["puzzle"])
    yield {"plan": _plan(solver.solve(puzzle, budget))}
    if analysis := solver.analyse(puzzle, budget):
        yield {"lines": analysis.line_count}
    if analysis and (quality := solver.assess(puzzle, budget)):
        yield {"points": [asdict(point) for point in quality.points]}
    if analysis and (difficulty := solver.rate(puzzle, budget)):
        yield {"rating": difficulty.rating}
        yield {"ideas": solver.needed_ideas(puzzle, budget)}


def _generate(question: Json, budget: solver.Budget) -> Iterator[Json]:
    # Imported here so that a hint does not wait for it.
    from puzzles.generator import generate

    seed, par, theme = question["seed"], question["par"], question.get("theme")
    yield {"puzzle": rules.to_data(generate(seed, par=par, seconds=budget.seconds, theme=theme))}


def _restock(question: Json, budget: solver.Budget) -> Iterator[Json]:
    from puzzles.generator._daily import daily

    yield {"row": daily(question["number"], question["seed"], budget.seconds)}


def main(kind: str) -> None:
    question = json.load(sys.stdin)
    os.nice(question["nice"])
    budget = solver.Budget(seconds=question["seconds"], megabytes=question["megabytes"])
    kinds = {"hint": _hint, "solve": _solve, "generate": _generate, "restock": _restock}
    try:
        for part in kinds[kind](question, budget):
            print(json.dumps(part), flush=True)
    except solver.BudgetExceeded:
        print(json.dumps({"exhausted": True}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
