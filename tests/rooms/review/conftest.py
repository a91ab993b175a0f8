import pytest

from games.records import Record
from rooms.archive.services import importing
from rooms.review.services import worker
from tests.support.searches import Scripted


@pytest.fixture
def search(monkeypatch):
    """The worker's engine, for which Orange's e8 after e2 is a blunder."""
    scripted = Scripted({"e2": (0.5, "e2h"), "e2 e8": (0.9, "e3")})
    monkeypatch.setattr(worker, "new_engine", lambda: scripted)
    return scripted


@pytest.fixture
def imported(ann):
    return importing.store(ann, Record(("e2", "e8")))
