"""What the one entry does for every command, whoever sends it."""

import logging
from contextlib import contextmanager, suppress
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.urls import reverse
from django.utils import timezone

from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.models import Game, Move
from rooms.realtime import broadcast
from rooms.services import commands, endings, loading, moves, outages, raw_sql, seating, steps
from rooms.services.refusals import refused as refusal
from tests.support.history import account, begin, browser_of
from tests.support.records import BLUE_WINS
from tests.support.rooms import Match, everything_stored, refused
from tests.support.steps import with_last_step

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def match():
    """Accounts are told whose turn it is, and their friends that they are playing."""
    match = begin(account("ann"), account("bob"))
    match.room.seats.update(is_looking=True)
    return match


@pytest.fixture
def told(match, monkeypatch, queued):
    """The kinds of group that anything has really been sent to."""
    groups = []

    async def send(events):
        groups.extend(group.split(".")[0] for group, _event in events)

    monkeypatch.setattr(broadcast, "_outbox", None)
    monkeypatch.setattr(broadcast, "_send", send)
    return groups


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def fail(*arguments, **options):
    raise OperationalError


def refuse(*arguments):
    raise refusal("stale")


def first_move(match):
    return commands.Command(moves.play_move, match.code, match.blue, (1, 0, "e2"))


@pytest.mark.parametrize(
    ("name", "arguments", "groups"),
    [
        ("move", (1, 0, "e2"), {"room", "site"}),
        ("offer_draw", (1,), {"room", "site"}),
        ("resign", (1,), {"room", "site", "presence"}),
    ],
)
def test_a_rolled_back_change_is_never_broadcast_or_announced(match, told, name, arguments, groups):
    handler, _fields = commands.BY_NAME[name]
    before = everything_stored()
    with rolled_back():
        commands.run(handler, match.code, match.blue, *arguments)
        assert everything_stored() != before
    assert (told, everything_stored()) == ([], before)
    commands.run(handler, match.code, match.blue, *arguments)
    assert set(told) == groups


def test_a_rolled_back_move_does_not_wake_master(computer, told, queued):
    with rolled_back():
        computer.play("e2")
    assert (told, queued) == ([], [])
    computer.play("e2")
    assert (told, queued) == (["room"], [(computer.game.pk, 1)])


@pytest.mark.parametrize(("step", "code"), [(fail, "unavailable"), (refuse, "stale")])
def test_a_step_that_fails_in_the_transaction_undoes_the_last_move(match, told, step, code):
    match.play(*BLUE_WINS[:-1])
    told.clear()
    with with_last_step(steps.game_finished, step), refused(code):
        match.play(BLUE_WINS[-1])
    assert told == []


def test_a_refusal_undoes_what_the_handler_had_done(match, told):
    def resign_and_think_again(locked, actor):
        endings.resign(locked, actor, 1)
        raise refusal("stale")

    with refused("stale"):
        commands.run(resign_and_think_again, match.code, match.blue)
    assert told == []


def test_steps_find_the_move_written_and_people_hear_only_after_the_commit(match):
    seen = []

    def look(game):
        seen.append((game.record(), connection.in_atomic_block))

    event = steps.move_stored
    with with_last_step(event, look), with_last_step(event, look, "after_commit"):
        match.play("e2")
    assert seen == [(["e2"], True), (["e2"], False)]


def test_a_move_that_is_tried_again_is_announced_once(match, told, monkeypatch):
    outages.record_uptime()
    later, tries = timezone.now() + timedelta(seconds=4), []

    def lock_after_an_outage(*arguments, **options):
        tries.append(monkeypatch.setattr(timezone, "now", lambda: later))
        return loading.lock_all(*arguments, **options)

    monkeypatch.setattr(commands, "lock_all", lock_after_an_outage)
    commands.run_moves([first_move(match)])
    assert (len(tries), Move.objects.count(), told) == (2, 1, ["room", "site", "site"])


def test_a_step_that_fails_after_the_commit_stops_nothing(match, told, monkeypatch, caplog):
    monkeypatch.setattr(steps.move_stored, "after_commit", [fail, *steps.move_stored.after_commit])
    match.play("e2")
    assert (match.game.record(), told) == (["e2"], ["room", "site", "site"])
    assert "A step failed after the commit" in caplog.text


def test_one_rooms_fault_in_a_batch_is_logged_and_stays_its_own(match, told, caplog):
    broken = Match.online()
    Game.objects.filter(room=broken.room).update(board="not a board")
    told.clear()
    assert commands.run_moves([first_move(match), first_move(broken)]) == [None, None]
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert (record.exc_info[0], told) == (ValueError, [])
    match.play("e2")
    with pytest.raises(ValueError, match="invalid literal"):
        broken.play("e2")


@pytest.mark.parametrize("view", ["close-room", "join-room"])
def test_a_page_gets_the_same_answer_to_an_outage_as_a_socket(monkeypatch, view):
    host = account("host")
    room = seating.open_online_room(host)
    browser = browser_of(host if view == "close-room" else account("friend"))
    with monkeypatch.context() as patch:
        patch.setattr(raw_sql, "read_rooms", fail)
        answer = browser.post(reverse(view, args=[room.code]))
    assert "could not do that just now" in browser.get(answer.url).text


def test_a_callers_transaction_is_not_kept_from_a_fault(match, monkeypatch):
    """Callers pass over refusals, and would go on in a broken transaction."""
    monkeypatch.setattr(raw_sql, "read_rooms", fail)
    with pytest.raises(OperationalError), transaction.atomic(), suppress(Refusal):
        commands.run(seating.join, match.code, Player.objects.create().pk)
