"""The solver never lists placements; these tests do, and play each through the rules."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import count, islice
from random import Random

import pytest

from puzzles.generator._random import random_puzzle
from puzzles.rules import Status, outcomes, placement_of, play, replay
from puzzles.solver import (
    Budget,
    BudgetExceeded,
    analyse,
    best_continuation,
    complete_placement,
    solve,
)
from puzzles.solver._budget import Meter
from puzzles.solver._plain import all_placements, plain_search
from puzzles.solver._solve import par_within

# Plain search is slow, so only puzzles that it finishes within this many states are compared.
AFFORDABLE = Budget(positions=1500)


def survey_plainly(puzzle):
    """Par, the optimal lines and the placements that reach par."""
    layer = list(all_placements(puzzle))
    ways_in, par = dict.fromkeys(layer, ()), 0
    while layer and "goal" not in ways_in:
        par += 1
        following = defaultdict(list)
        for state in layer:
            for outcome in outcomes(puzzle, state):
                after = replace(outcome.state, moves=0)
                if not outcome.loss and after not in ways_in:
                    name = outcome.action.player or puzzle.attackers[state.holder].name
                    key = "goal" if after.status is Status.GOAL else after
                    following[key].append((state, (outcome.action.kind, name)))
        ways_in.update(following)
        layer = following
    if "goal" not in ways_in:
        return None, set(), set()
    ends = {("goal", ())}
    for _ in range(par):
        ends = {(old, (action, *line)) for state, line in ends for old, action in ways_in[state]}
    return par, {line for _, line in ends}, {state for state, _ in ends}


def check_analysis(puzzle):
    par, lines, placements = survey_plainly(puzzle)
    found, solution = analyse(puzzle), solve(puzzle)
    if par is None:
        assert (found, solution) == (None, None)
        return
    assert (found.par, found.line_count, found.par_placements) == (par, len(lines), len(placements))
    assert found.placements == sum(1 for _ in all_placements(puzzle))
    assert found.most_runs == max(sum(kind == "run" for kind, _ in line) for line in lines)
    touching = [{"Alex"} | {name for kind, name in line if kind != "run"} for line in lines]
    assert found.fewest_touches == min(map(len, touching))
    for answer in (solution, found.solution):
        result = replay(puzzle, answer.placement, answer.actions)
        assert (result.status, result.moves, result.rejected) == ("goal", par, ())


def affordable(puzzle):
    try:
        plain_search(puzzle, budget=AFFORDABLE)
    except BudgetExceeded:
        return False
    return True


@pytest.mark.parametrize(("attackers", "runners"), [(2, 0.8), (3, 0.0), (3, 0.5), (4, 0.1)])
def test_par_lines_and_placements_agree_on_random_puzzles(attackers, runners):
    puzzles = (random_puzzle(seed, attackers, runners=runners) for seed in count())
    for puzzle in islice(filter(affordable, puzzles), 120 // attackers):
        check_analysis(puzzle)


@pytest.mark.parametrize("seed", range(20))
def test_par_lines_and_placements_agree_on_longer_puzzles(seed):
    check_analysis(solvable_puzzle(seed))


@pytest.mark.parametrize("seed", range(20))
def test_continuations_agree_along_a_random_attempt(seed):
    puzzle, rng = solvable_puzzle(seed), Random(seed)
    placement = solve(puzzle).placement
    starts = all_placements(puzzle)
    state = rng.choice([s for s in starts if placement.items() <= placement_of(puzzle, s).items()])
    for _ in range(4):
        actions = best_continuation(puzzle, state)
        assert (actions and len(actions)) == plain_search(puzzle, [state])[0]
        end = state
        for action in actions or ():
            end = play(puzzle, end, action).state
        assert (end.status is Status.GOAL) == (actions is not None)
        alive = [o.state for o in outcomes(puzzle, state) if o.state.status is Status.PLAYING]
        state = rng.choice(alive or [state])


@pytest.mark.parametrize("seed", range(20))
def test_completions_of_a_partial_placement_agree(seed):
    puzzle, rng = solvable_puzzle(seed), Random(seed)
    starts = [state for state in all_placements(puzzle) if state.attackers[1]]
    square = rng.choice(starts).attackers[1]
    found = complete_placement(puzzle, {"bo": square.lower()})
    moves, _ = plain_search(puzzle, [state for state in starts if state.attackers[1] == square])
    assert (found and found.moves) == moves
    if found:
        assert found.placement["Bo"] == square
        assert replay(puzzle, found.placement, found.actions).status == "goal"


@cache
def solvable_puzzle(seed):
    puzzles = (random_puzzle(1000 * seed + n, 3, runners=0.3) for n in range(1000))
    return next(
        p for p in puzzles if par_within(p, Meter(Budget()), 7) in range(4, 8) and affordable(p)
    )
