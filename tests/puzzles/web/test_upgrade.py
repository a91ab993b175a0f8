"""What the migration to ratings and daily-only puzzles does to puzzles that are already stored."""

from importlib import import_module

from django.apps import apps

from puzzles.models import Attempt, Level, Puzzle, Version
from puzzles.services import library
from puzzles.services.drafts import Draft
from tests.puzzles.web.support import Tab, draft, remove_defenders, trap, work_off


def upgrade():
    for step in import_module("puzzles.migrations.0003_carry_over_puzzles").Migration.operations:
        step.code(apps, None)


def test_a_published_puzzle_is_rated_and_keeps_its_difficulty(puzzle):
    Version.objects.update(par=6)
    unpublished = draft(slug="draft")
    upgrade()
    work_off("puzzles")
    puzzle = Puzzle.objects.get(pk=puzzle.pk)
    assert (puzzle.live.ideas, puzzle.live.rating) == (["trap", "return"], 19)
    assert (puzzle.difficulty, Puzzle.objects.get(pk=unpublished.pk).level) == (Level.MEDIUM, None)


def test_teams_with_unpublished_changes_keep_their_title_and_losses_are_counted(puzzle):
    Tab(puzzle).play(["pass Cam"])
    remove_defenders(puzzle)
    Version.objects.update(title="")
    Attempt.objects.update(failure="")
    upgrade()
    library.import_puzzles([Draft.from_data(trap(title="New", defenders=[]))], replace=True)
    assert Puzzle.objects.get().shown_title == "The trap"
    assert Attempt.objects.get().failure == "offside_trap"
