import pytest

from rooms.review.services import worker
from tests.support.searches import Scripted


@pytest.fixture
def script(monkeypatch):
    """What the worker's engine says of each line."""
    scripted = Scripted()
    monkeypatch.setattr(worker, "new_engine", lambda: scripted)
    return scripted.script
