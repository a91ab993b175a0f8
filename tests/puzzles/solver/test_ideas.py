"""The ideas that a puzzle needs, and its rating."""

from dataclasses import replace

import pytest

from puzzles import catalogue, rules
from puzzles.generator._random import random_puzzle
from puzzles.solver import Budget, Difficulty, ideas_of, needed_ideas, rate, solve
from puzzles.solver._budget import Meter
from puzzles.solver._plain import all_placements
from puzzles.solver._solve import Survey
from tests.puzzles.web.support import trap

LESSONS = {it.puzzle.slug: it.puzzle for it in catalogue.entries() if it.lesson}


@pytest.mark.parametrize(
    ("slug", "ideas"),
    [
        ("kick-off", ()),
        ("use-your-head", ("header",)),
        ("sidestep", ("step",)),
        ("run-into-the-box", ("run",)),
        ("from-distance", ("long-shot",)),
        ("draw-him-out", ("decoy", "return")),
        ("only-once", ("trap", "return")),
    ],
)
def test_a_lesson_needs_what_it_teaches(slug, ideas):
    assert needed_ideas(LESSONS[slug]) == ideas


def test_a_trap_is_spent_even_if_the_defence_has_changed_by_the_pass_that_it_would_foil():
    assert needed_ideas(rules.parse_puzzle(trap())) == ("trap", "return")


def test_a_defender_who_would_leave_the_lane_anyway_is_not_decoyed():
    lesson = LESSONS["draw-him-out"]
    leaving = rules.Reaction(rules.When(), rules.Move("G7"))
    defenders = tuple(
        replace(it, reactions=(leaving,) * bool(it.reactions)) for it in lesson.defenders
    )
    line = solve(lesson)
    assert "decoy" in ideas_of(lesson, line)
    assert "decoy" not in ideas_of(replace(lesson, defenders=defenders), line)


def with_spare(start, defenders=(), **card):
    data = trap()
    data["attackers"].append({"name": "Dee", "start": start, **card})
    data["defenders"] += [{"name": f"At{square}", "square": square} for square in defenders]
    return needed_ideas(rules.parse_puzzle(data))


def test_a_finisher_is_chosen_only_if_the_other_cannot_score_at_par():
    assert "finisher" in with_spare(
        {"lanes": ["right"], "thirds": ["defense"]}, badges=["finisher"]
    )
    assert "finisher" not in with_spare({"thirds": ["offense"]}, badges=["finisher"])


def test_the_bench_is_needed_only_if_every_square_of_the_spare_is_in_the_way():
    corner = {"lanes": ["left"], "thirds": ["defense"]}
    assert "bench" in with_spare(corner, ["A6", "A7", "B7"])
    assert "bench" not in with_spare(corner, ["A6", "A7"])


def test_a_puzzle_with_no_goal_needs_nothing_and_has_no_rating():
    lone = replace(LESSONS["kick-off"], attackers=LESSONS["kick-off"].attackers[:1])
    assert (needed_ideas(lone), rate(lone)) == ((), None)


def scoring(puzzle, state, moves):
    for outcome in rules.outcomes(puzzle, state) if moves else ():
        if outcome.state.status == "goal":
            yield (str(outcome.action),)
        yield from ((str(outcome.action), *it) for it in scoring(puzzle, outcome.state, moves - 1))


def test_the_attempts_at_par_are_those_that_trying_everything_finds():
    compared = 0
    for puzzle in [*LESSONS.values(), *(random_puzzle(seed, 3) for seed in range(40))]:
        survey = Survey(puzzle, Meter(Budget()), 4 if puzzle.slug in LESSONS else 3)
        if survey.par:
            found = {(frozenset(it.placement.items()), it.actions) for it in survey.attempts()}
            assert found == {
                (frozenset(rules.placement_of(puzzle, start).items()), actions)
                for start in all_placements(puzzle)
                for actions in scoring(puzzle, start, survey.par)
            }
            compared += 1
    assert compared > 15


def test_the_rating_counts_tempting_lines_placements_and_reactions_as_well_as_par():
    found = rate(rules.parse_puzzle(trap()))
    assert (found.par, found.tempting_lines, found.reactions, found.share) == (4, 1, 2, 2 / 25)
    assert Difficulty(par=5, tempting_lines=3, share=1 / 64, reactions=2).rating == 10 + 6 + 6 + 4
