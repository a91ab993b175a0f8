from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from games.records import Record
from puzzles.models import Attempt
from rooms.accounts import merging
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.lobby.models import Challenge, Ticket
from rooms.lobby.services import challenges, matching
from rooms.models import Room
from rooms.services import commands, expiry, moves, seating
from tests.puzzles.web.support import draft
from tests.rooms.accounts.people import account, at_once, befriend
from tests.support.history import beat, begin
from tests.support.rooms import enter, everything_stored, leave

pytestmark = pytest.mark.django_db


def guest():
    return Player.objects.create()


def let_pass(days):
    span = timedelta(days=days)
    Room.objects.update(created_at=F("created_at") - span)
    Player.objects.update(created_at=F("created_at") - span)
    Ticket.objects.update(seen_at=F("seen_at") - span)


def sweep_after(days):
    let_pass(days)
    expiry.sweep()


def test_an_invitation_lasts_30_days_and_then_its_guest_90():
    seating.open_online_room(guest())
    left = []
    for days in (29.9, 0.2, 59.8, 0.2):
        sweep_after(days)
        left.append((Room.objects.count(), Player.objects.count()))
    assert left == [(1, 1), (0, 1), (0, 1), (0, 0)]


def test_an_invitation_stays_while_its_host_has_it_open():
    room = seating.open_online_room(host := guest())
    connection = enter(host.pk, room)
    sweep_after(100)
    assert Room.objects.exists()
    leave(connection)
    expiry.sweep()
    assert not Room.objects.exists()


def test_an_unanswered_challenge_is_withdrawn_and_the_accounts_stay():
    befriend(anna := account("anna"), ben := account("ben"))
    challenges.send(anna, ben)
    sweep_after(1000)
    assert (Room.objects.count(), Challenge.objects.count(), Player.objects.count()) == (0, 0, 2)


def test_games_and_their_guests_never_expire():
    beat(guest(), guest(), "e2")
    begin(guest(), guest(), "e2")
    begin(guest(), guest())
    for open_room in (seating.open_computer_room, seating.open_local_room):
        room = open_room(player := guest())
        commands.run(moves.play_move, room.code, player.pk, 1, 0, "e2")
    let_pass(10_000)
    before = everything_stored()
    expiry.sweep()
    assert Room.objects.filter(is_kept=True).update(is_kept=False) == 5
    assert Player.objects.filter(is_kept=True).count() == 8
    assert (everything_stored(), Player.objects.count()) == (before, 8)


def test_a_kept_guest_expires_once_their_games_have_gone_to_an_account():
    begin(leaver := guest(), guest(), "e2")
    Player.objects.filter(pk=leaver.pk).update(token_hash="hash")
    sweep_after(100)
    merging.merge(leaver, Player.objects.get_or_create(user=account("anna"))[0])
    expiry.sweep()
    assert not Player.objects.filter(pk=leaver.pk).exists()


def test_a_board_that_nobody_touched_lasts_30_days():
    seating.open_computer_room(guest())
    seating.open_local_room(guest())
    sweep_after(29)
    assert Room.objects.count() == 2
    sweep_after(62)
    assert (Room.objects.count(), Player.objects.count()) == (0, 0)


def test_a_puzzle_or_an_import_keeps_a_guest_but_a_forgotten_search_does_not(monkeypatch):
    monkeypatch.setattr(expiry, "_BATCH", 2)
    solver, importer, seeker, *_others = (guest() for _ in range(7))
    Attempt.objects.create(player=solver, version=draft().latest, scope=Attempt.LIST)
    importing.store(importer, Record(("e2",)))
    matching.seek(seeker, timezone.now())
    sweep_after(91)
    assert set(Player.objects.all()) == {solver, importer}


def test_only_expired_sessions_go():
    for key, days in (("old", -1), ("live", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    expiry.sweep()
    assert [session.session_key for session in Session.objects.all()] == ["live"]


@pytest.mark.django_db(transaction=True)
def test_two_processes_may_sweep_at_once():
    for _room in range(10):
        seating.open_online_room(guest())
    let_pass(91)
    at_once(expiry.sweep, expiry.sweep)
    assert (Room.objects.count(), Player.objects.count()) == (0, 0)
