from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from puzzles.models import LoadedEntry, Puzzle
from tests.puzzles.web.support import published


@pytest.fixture(autouse=True)
def _no_catalogue(db):
    """Migrating loaded it. These tests bring puzzles of their own."""
    Puzzle.objects.all().delete()
    LoadedEntry.objects.all().delete()


@pytest.fixture
def puzzle():
    return published()


class Clock:
    now = datetime(2031, 3, 1, 12, tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
