import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from puzzles import catalogue
from puzzles.catalogue._files import daily_rows, open_rows
from puzzles.catalogue._proof import faults
from puzzles.rules import BADGES, SQUARES, replay, to_data
from puzzles.solver import ideas_of, solve

ENTRIES, DAILIES = catalogue.entries(), catalogue.dailies()
LESSONS = {entry.puzzle.slug: entry for entry in ENTRIES if entry.lesson}
OTHERS = [entry for entry in ENTRIES if not entry.lesson]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.puzzle.slug)


def played(entry):
    return replay(entry.puzzle, entry.solution.placement, entry.solution.actions)


def test_every_stored_line_scores_at_par_and_has_the_stored_ideas():
    for entry in ENTRIES + DAILIES:
        result = played(entry)
        assert (result.status, result.moves, result.rejected) == ("goal", entry.par, ())
        assert set(entry.ideas) <= ideas_of(entry.puzzle, entry.solution).keys()


# `puzzle_catalogue --prove` proves them all. A step of 17 meets each weekday and each theme.
@each([*LESSONS.values(), *OTHERS[::5], *DAILIES[::17]])
def test_a_sample_is_proven(entry):
    assert list(faults(entry)) == []


def test_the_proof_notices_a_wrong_figure():
    wrong = replace(DAILIES[0], ideas=("bench",), rating=99)
    assert [fault.split()[0] for fault in faults(wrong)] == ["ideas", "rating"]
    assert "does not score" in next(faults(replace(wrong, par=3)))


def test_the_released_puzzles_are_as_they_were():
    released = [row for row in open_rows() if row["order"] % 10 == 0]
    kept = [(row["puzzle"], row["par"]) for row in released]
    assert hashlib.sha256(json.dumps(kept).encode()).hexdigest()[:16] == "f8f27c7ef953cc8b"


def test_lessons_come_first_and_then_par_rises():
    assert (*LESSONS.values(), *sorted(OTHERS, key=lambda entry: entry.par)) == ENTRIES
    assert all(entry.puzzle.hint for entry in LESSONS.values())
    pars = Counter(entry.par for entry in OTHERS)
    assert min(pars[par] for par in range(5, 10)) >= 10


def test_every_file_is_listed_once_under_its_slug():
    files = (Path(catalogue.__file__).parent / "data").iterdir()
    assert sorted(file.stem for file in files) == sorted(entry.puzzle.slug for entry in ENTRIES)
    puzzles = [entry.puzzle for entry in ENTRIES + DAILIES]
    assert len({it.title for it in puzzles}) == len({it.slug for it in puzzles}) == len(puzzles)


def test_the_files_are_in_the_canonical_form_which_loading_relies_on():
    stored = [row["puzzle"] for row in open_rows() + daily_rows()]
    assert stored == [to_data(entry.puzzle) for entry in ENTRIES + DAILIES]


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
    outlines = {
        outline(entry.puzzle, words) for entry in ENTRIES + DAILIES for words in ({}, MIRROR)
    }
    assert len(outlines) == 2 * len(ENTRIES + DAILIES)
