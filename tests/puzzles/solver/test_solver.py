import json
from dataclasses import replace
from math import comb, perm
from pathlib import Path

import pytest

from puzzles.generator._random import random_puzzle
from puzzles.rules import BadPlacement, Defender, Move, Reaction, When, parse_puzzle, replay
from puzzles.solver import (
    Budget,
    BudgetExceeded,
    analyse,
    assess,
    best_continuation,
    complete_placement,
    solve,
)

LINES = (Path(__file__).parents[2] / "vectors/passing-puzzle.jsonl").read_text().splitlines()
VECTORS = [json.loads(line) for line in LINES]
TRAP = parse_puzzle(VECTORS[0]["puzzle"])
HARD = random_puzzle(85, 6)


def puzzle_with(attackers, defenders):
    keeper = {"square": "E1", "covers": ["L", "R"]}
    return parse_puzzle(
        {
            "format": 1,
            "slug": "s",
            "title": "T",
            "attackers": attackers,
            "goalkeeper": keeper,
            "defenders": defenders,
        }
    )


ALEX = {"name": "Alex", "start": "D5", "passes": {"forward": 3}}
CAM = {"name": "Cam", "start": {"lanes": ["center"], "thirds": ["offense"]}, "badges": ["finisher"]}


@pytest.mark.parametrize("vector", VECTORS, ids=lambda v: v["puzzle"]["slug"])
def test_par_is_the_reference_par(vector):
    puzzle = parse_puzzle(vector["puzzle"])
    found = solve(puzzle)
    assert (found and found.moves) == vector["par"]
    if found:
        result = replay(puzzle, found.placement, found.actions)
        assert (result.status, result.moves) == ("goal", vector["par"])


def test_a_player_who_never_touches_the_ball_can_block_a_reaction():
    trap = {
        "name": "Rex",
        "square": "A2",
        "reactions": [{"when": {}, "then": {"shift": "backward"}}],
    }
    found = analyse(puzzle_with([ALEX, {"name": "Bo", "start": {}}, CAM], [trap]))
    assert found.solution.placement == {"Bo": "A3", "Cam": "D2"}
    assert (found.par, found.par_placements, found.fewest_touches) == (2, 1, 2)


def test_a_blocker_cannot_stand_in_the_lane_of_the_pass():
    cutter = {"name": "Rex", "square": "A2", "reactions": [{"when": {}, "then": {"move": "D2"}}]}
    dropper = {"name": "Sol", "square": "G2", "reactions": [{"when": {}, "then": {"move": "D3"}}]}
    team = [ALEX, {"name": "Bo", "start": {}}, CAM]
    assert solve(puzzle_with(team, [cutter])).moves == 2
    assert solve(puzzle_with(team, [cutter, dropper])) is None


def test_a_hundred_million_placements_are_counted_without_being_listed():
    extras = [{"name": name, "start": {}} for name in ("Bo", "Dee", "Eli", "Fay")]
    found = analyse(puzzle_with([ALEX, *extras, CAM | {"start": {}}], []), Budget(positions=5000))

    def ways(squares):
        return sum(comb(4, fielded) * perm(squares, fielded) for fielded in range(5))

    assert found.placements == 47 * ways(46) > 100_000_000
    # Cam is on D2, and D4, D3 and D1 stay clear.
    assert (found.par, found.par_placements) == (2, ways(43))


def test_without_a_finisher_there_is_no_goal():
    puzzle = puzzle_with([ALEX], [])
    assert (solve(puzzle), analyse(puzzle), assess(puzzle)) == (None, None, None)


@pytest.mark.parametrize(
    ("budget", "resource"),
    [
        (Budget(seconds=0), "time"),
        (Budget(positions=50), "positions"),
        (Budget(megabytes=-1), "memory"),
    ],
)
def test_a_spent_budget_is_an_error_and_never_a_guess(budget, resource):
    with pytest.raises(BudgetExceeded) as caught:
        solve(HARD, budget)
    assert caught.value.resource == resource


def test_nothing_continues_a_finished_attempt():
    won = replay(TRAP, {"Bo": "B6", "Cam": "D2"}, ["pass Bo", "pass Alex", "pass Cam", "shoot C"])
    lost = replay(TRAP, {"Bo": "B6", "Cam": "D2"}, ["pass Cam"])
    assert best_continuation(TRAP, won.state) == ()
    assert best_continuation(TRAP, lost.state) is None


def test_a_continuation_leaves_the_bench_out_but_a_completion_does_not():
    assert best_continuation(TRAP, replay(TRAP, {"Cam": "D2"}, []).state) is None
    assert complete_placement(TRAP, {"Cam": "D2"}).moves == 4
    with pytest.raises(BadPlacement):
        complete_placement(TRAP, {"Cam": "A7"})


def test_each_point_of_a_good_puzzle_is_measured():
    quality = assess(TRAP)
    assert not quality.good
    assert {point.code: (point.met, dict(point.params)) for point in quality.points} == {
        "par": (False, {"par": 4, "lines": 1}),
        "temptation": (True, {"par": 2}),
        "teamwork": (True, {"touches": 3, "runs": 0}),
        "placements": (False, {"reaching": 2, "placements": 25}),
        # Without Rex the same four moves are needed, to draw Sol back.
        "no_idle": (False, {"idle": "Rex"}),
    }


def test_idle_defenders_and_reactions_are_named():
    idler = Defender("Taz", "G7", (Reaction(When(ball="high"), Move("G6")),))
    point = assess(replace(TRAP, defenders=(*TRAP.defenders, idler))).points[-1]
    assert not point.met
    assert str(point).endswith("Taz, Taz (1).")
