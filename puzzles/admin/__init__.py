"""The authors' side of the puzzle."""

from django.contrib import admin

from puzzles.admin.dailies import DailyAdmin
from puzzles.admin.puzzles import PuzzleAdmin
from puzzles.models import Daily, Puzzle

admin.site.register(Puzzle, PuzzleAdmin)
admin.site.register(Daily, DailyAdmin)
