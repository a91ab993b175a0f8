"""Games that are open at the upgrade count every new deadline from it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from rooms.models import Ending, Game, Pulse, RematchAgreement
from rooms.services import commands, endings, outages, overdue, rematch
from tests.support.rooms import Match, refused

DAY = 86_400
upgrade = import_module("rooms.migrations.0003_deadlines_of_open_games").set_deadlines


@pytest.mark.parametrize("days_down", [0, 20])
@pytest.mark.parametrize(("time_control", "days"), [("", 7), ("5+3", 1)])
def test_a_first_move_has_its_whole_time(db, time_control, days, days_down):
    match = Match.online(time_control=time_control)
    match.wait(30 * DAY)
    Game.objects.update(due_at=None)
    Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now() - timedelta(days_down)})
    upgrade(apps, None)
    outages.record_uptime()
    match.wait(days * DAY - 60)
    overdue.sweep()
    assert not match.game.is_over
    match.wait(120)
    overdue.sweep()
    assert match.game.ending == Ending.ABORTED


def test_seven_days_of_absence_start_afresh(match):
    match.begin().wait(30 * DAY)
    upgrade(apps, None)
    match.wait(7 * DAY - 60)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, match.code, match.orange, 1)
    match.wait(60)
    commands.run(endings.claim_win, match.code, match.orange, 1)
    assert match.game.ending == Ending.ABANDONMENT


def test_an_old_offer_of_a_live_rematch_lasts_a_minute_more(db):
    match = Match.online(time_control="5+3")
    commands.run(endings.abort, match.code, match.blue, 1)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    RematchAgreement.objects.update(can_lapse=False)
    match.go_away(match.blue)
    match.wait(DAY)
    upgrade(apps, None)
    for offers in (1, 0):
        overdue.sweep_offers()
        assert RematchAgreement.objects.count() == offers
        match.wait(60)
