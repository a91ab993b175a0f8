import pytest

from rooms.review.services import worker
from tests.support.history import account, browser_of
from tests.support.searches import Scripted


@pytest.fixture
def ann(db):
    return account("Ann")


@pytest.fixture
def browser(ann):
    return browser_of(ann)


@pytest.fixture
def script(monkeypatch):
    """What the worker's engine says of each line."""
    scripted = Scripted()
    monkeypatch.setattr(worker, "new_engine", lambda: scripted)
    return scripted.script
