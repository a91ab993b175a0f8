"""How varied the shipped dailies are."""

import io
import json
import re
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.utils import translation

from puzzles import catalogue, rules, shipped_texts
from puzzles.catalogue import _files as files
from puzzles.catalogue._spread import spread
from puzzles.catalogue._week import weekday_of
from puzzles.generator import _texts
from puzzles.solver import IDEAS, Solution, ideas_of
from tests.puzzles.catalogue.test_catalogue import MIRROR

DAILIES = catalogue.dailies()


def test_the_dailies_are_spread_over_finishers_benches_rows_shots_and_ideas():
    found, count = spread(DAILIES), len(DAILIES)
    assert count >= 366
    assert min(found.with_two_finishers, found.with_a_bench) >= count * 0.25
    assert max(found.last_rows.values()) <= count * 0.6
    assert max(found.shots.values()) <= count * 0.2
    assert min(found.ideas[idea] for idea in IDEAS) >= 20


def test_they_come_in_weeks_from_monday_to_sunday():
    assert [weekday_of(it.rating) for it in DAILIES] == [day % 7 for day in range(len(DAILIES))]


def test_none_is_a_near_copy_of_another_or_of_an_open_puzzle():
    others = spread(catalogue.entries()).near_copies
    assert spread(DAILIES + catalogue.entries()).near_copies == others


def test_a_mirror_image_and_a_new_defence_round_the_same_line_are_near_copies():
    entry = DAILIES[0]
    text = json.dumps(
        [rules.to_data(entry.puzzle), entry.solution.placement, entry.solution.actions]
    )
    data, placement, actions = json.loads(re.sub(r"\w+", lambda it: MIRROR.get(it[0], it[0]), text))
    mirrored = replace(
        entry, puzzle=rules.parse_puzzle(data), solution=Solution(placement, actions)
    )
    thinner = replace(entry, puzzle=replace(entry.puzzle, defenders=entry.puzzle.defenders[:1]))
    assert [spread([entry, it]).near_copies for it in (mirrored, thinner, DAILIES[1])] == [2, 2, 0]


@pytest.mark.parametrize("language", ["es", "pt-br"])
def test_each_has_a_translated_title_and_a_hint_that_names_no_square(language):
    with translation.override(language):
        for puzzle in (entry.puzzle for entry in DAILIES):
            title, hint = (
                shipped_texts.translated(puzzle.slug, it) for it in (puzzle.title, puzzle.hint)
            )
            assert title != puzzle.title
            assert hint != puzzle.hint
            assert not re.search(r"[A-G][1-7]", hint + puzzle.hint)


def test_each_generated_hint_is_about_an_idea_that_its_puzzle_needs():
    for entry in DAILIES + catalogue.entries():
        if _texts.is_generated(entry.puzzle.hint):
            players = ideas_of(entry.puzzle, entry.solution)
            fitting = [
                it % {"name": players[idea]} for idea in entry.ideas for it in _texts._HINTS[idea]
            ]
            assert entry.puzzle.hint in fitting


def test_the_command_prints_the_spread():
    call_command("puzzle_catalogue", stdout=(output := io.StringIO()))
    printed = dict(line.split(": ", 1) for line in output.getvalue().splitlines())
    assert printed["Dailies"] == str(len(DAILIES))
    assert printed["Idea needed"].startswith(f"trap: {sum('trap' in it.ideas for it in DAILIES)} (")


def test_the_command_adds_weeks_that_copy_nothing(monkeypatch, tmp_path):
    rows = files.daily_rows()
    made = iter([rows[0], *rows[:7]])
    monkeypatch.setattr(files, "DAILIES", tmp_path / "dailies.jsonl")
    monkeypatch.setattr("puzzles.management.commands.puzzle_catalogue.daily", lambda *_: next(made))
    files.DAILIES.touch()
    try:
        call_command("puzzle_catalogue", add_weeks=1, stdout=io.StringIO())
    finally:
        catalogue.dailies.cache_clear()
    assert files.daily_rows() == rows[:7]
