import pytest

from rooms.accounts import deletion
from rooms.notices.services import reminders


@pytest.fixture(autouse=True)
def _no_pauses(db, monkeypatch):
    for module in (deletion, reminders):
        monkeypatch.setattr(module, "pause_for_other_writers", lambda: None)
