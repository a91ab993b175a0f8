import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from puzzles import catalogue
from puzzles.rules import BADGES, SQUARES, replay, to_data
from puzzles.solver import analyse, assess, solve

ENTRIES = catalogue.entries()
LESSONS = {entry.puzzle.slug: entry for entry in ENTRIES if entry.lesson}
OTHERS = [entry for entry in ENTRIES if not entry.lesson]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.puzzle.slug)


def played(entry):
    return replay(entry.puzzle, entry.solution.placement, entry.solution.actions)


@each(ENTRIES)
def test_par_lines_and_solution_are_proven(entry):
    found, result = analyse(entry.puzzle), played(entry)
    assert (found.par, found.line_count) == (entry.par, entry.line_count)
    assert (result.status, result.moves, result.rejected) == ("goal", entry.par, ())


@each(OTHERS)
def test_every_puzzle_after_the_lessons_meets_all_five_points(entry):
    assert [str(point) for point in assess(entry.puzzle).points if not point.met] == []


def test_lessons_come_first_and_then_par_rises():
    assert (*LESSONS.values(), *sorted(OTHERS, key=lambda entry: entry.par)) == ENTRIES
    assert all(entry.puzzle.hint for entry in LESSONS.values())
    pars = Counter(entry.par for entry in OTHERS)
    assert min(pars[par] for par in range(5, 10)) >= 10


def test_every_file_is_listed_once_under_its_slug():
    files = (Path(catalogue.__file__).parent / "data").iterdir()
    assert sorted(file.stem for file in files) == sorted(entry.puzzle.slug for entry in ENTRIES)
    assert len({entry.puzzle.title for entry in ENTRIES}) == len(ENTRIES)


def attackers(change):
    return lambda puzzle: replace(puzzle, attackers=tuple(map(change, puzzle.attackers)))


def defenders(change):
    return lambda puzzle: replace(puzzle, defenders=tuple(map(change, puzzle.defenders)))


def without(badge):
    return attackers(lambda card: replace(card, badges=card.badges - {badge}))


def never_used(card):
    return replace(card, reactions=tuple(replace(r, once=False) for r in card.reactions))


STILL = defenders(lambda card: replace(card, reactions=()))
# Each lesson with its idea taken away, and its par then.
IDEAS = {
    "kick-off": (lambda puzzle: replace(puzzle, attackers=puzzle.attackers[::2]), None),
    "find-the-open-lane": (lambda puzzle: replace(puzzle, defenders=puzzle.defenders[1:]), 2),
    "level-is-onside": (defenders(lambda card: replace(card, square=card.square[0] + "1")), 2),
    "over-the-wall": (without("high_pass"), None),
    "use-your-head": (without("header"), 2),
    "sidestep": (without("step"), None),
    "run-into-the-box": (attackers(lambda card: replace(card, runs=())), None),
    "from-distance": (attackers(lambda card: replace(card, shot_range=2)), None),
    "draw-him-out": (STILL, None),
    "mind-the-trap": (STILL, 2),
    "only-once": (defenders(never_used), None),
}


def test_the_lessons_are_in_teaching_order():
    assert list(LESSONS) == list(IDEAS)


@pytest.mark.parametrize("slug", IDEAS)
def test_a_lesson_turns_on_its_idea(slug):
    take_away, par = IDEAS[slug]
    found = solve(take_away(LESSONS[slug].puzzle))
    assert (found and found.moves) == par != LESSONS[slug].par


def test_the_solutions_use_every_badge_action_and_kind_of_reaction():
    seen = set()
    for entry in OTHERS:
        data = to_data(entry.puzzle)
        cards = {card["name"]: card for card in data["attackers"] + data["defenders"]}
        for event in (event for outcome in played(entry).outcomes for event in outcome.events):
            seen |= {event.kind, *cards[event.player].get("badges", ())}
            if event.kind == "shoot" and int(event.start[1]) > 2:
                seen.add("long shot")
            if event.kind == "reaction":
                reaction = cards[event.player]["reactions"][event.reaction]
                when, then = reaction["when"], reaction["then"]
                seen |= {*reaction, *(when or ["any"]), *then}
                seen |= {f"{when.get('ball')} ball", f"press {then.get('press')}"}
    assert seen >= {*BADGES, "pass", "high", "step", "run", "long shot", "once"}
    assert seen >= {"any", "passer", "receiver", "from", "to", "ground ball", "high ball"}
    assert seen >= {"move", "shift", "squares", "cut", "press passer", "press receiver"}


MIRROR = {"left": "right", "right": "left", "L": "R", "R": "L"} | {
    square: "GFEDCBA"[ord(square[0]) - ord("A")] + square[1] for square in SQUARES
}


def outline(puzzle, words):
    """The cards with no names and in no order, after swapping `words`."""
    data = to_data(puzzle)
    players = data["attackers"] + data.get("defenders", [])
    words = words | {card["name"]: "someone" for card in players}
    text = json.dumps([data["goalkeeper"], *players])
    return unordered(json.loads(re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)))


def unordered(value):
    if isinstance(value, dict):
        return frozenset((key, unordered(item)) for key, item in value.items())
    return frozenset(map(unordered, value)) if isinstance(value, list) else value


def test_no_two_puzzles_are_alike_up_to_mirroring_and_names():
    outlines = {outline(entry.puzzle, words) for entry in ENTRIES for words in ({}, MIRROR)}
    assert len(outlines) == 2 * len(ENTRIES)
