import pytest
from celery import current_app

from rooms.accounts.models import Player
from rooms.common import queues
from rooms.services import seating, steps
from tests.support.history import account, browser_of
from tests.support.rooms import Match


@pytest.fixture
def queued(monkeypatch):
    """The (game id, ply) of each turn that was sent to Master's queue."""
    sent = []
    monkeypatch.setattr(queues._sender, "submit", lambda send, *arguments: send(*arguments))
    monkeypatch.setattr(current_app, "send_task", lambda name, args, **_: sent.append(args))
    return sent


@pytest.fixture
def pushes(monkeypatch):
    """What rooms were told, whether or not the transaction has committed."""
    sent = []
    monkeypatch.setattr(steps.room_changed, "run", lambda _code, message: sent.append(message))
    return sent


@pytest.fixture
def ann(db):
    return account("Ann")


@pytest.fixture
def browser(ann):
    return browser_of(ann)


@pytest.fixture
def match(db):
    return Match.online()


@pytest.fixture
def computer(db):
    player = Player.objects.create()
    return Match(seating.open_computer_room(player), player.pk, None)
