from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.rules import Side
from rooms.common.refusals import Refusal
from rooms.models import Ending, Pulse, Room, policy
from rooms.services import commands, endings, extra_time, loading, moves, outages, overdue, rematch
from tests.support.rooms import Match, refused

DAY = 86_400


@pytest.fixture(autouse=True)
def _time_stands_still(monkeypatch):
    now = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(outages, "_last_pulse", None)


@pytest.fixture
def timed(db):
    outages.record_uptime()
    return Match.online(time_control="3+2")


def clock(match):
    clock = match.snapshot["game"]["clock"]
    return clock["blue"], clock["orange"], clock["running"]


def outage(match, seconds):
    match.wait(seconds)
    Pulse.objects.update(at=F("at") - timedelta(seconds=seconds))
    outages._last_pulse = None


def test_there_is_no_clock_by_default(match):
    match.play("e2", "e8")
    assert (match.snapshot["game"]["clock"], match.game.due_at) == (None, None)


def test_clocks_start_once_both_have_moved(timed):
    for move in ("e2", "e8"):
        timed.wait(1000)
        overdue.sweep()
        assert clock(timed) == (180_000, 180_000, False)
        timed.play(move)
    timed.wait(5)
    assert clock(timed) == (175_000, 180_000, True)


def test_a_move_costs_its_time_and_earns_the_increment(timed):
    timed.play("e2", "e8")
    timed.wait(30)
    timed.play("e3")
    timed.wait(1)
    assert clock(timed) == (152_000, 179_000, True)


def test_the_flag_falls_with_no_browser_open(timed):
    timed.play("e2", "e8")
    timed.wait(179.999)
    overdue.sweep()
    assert not timed.game.is_over
    timed.wait(0.001)
    overdue.sweep()
    assert (timed.game.ending, timed.game.winner) == (Ending.TIME, Side.ORANGE)
    assert clock(timed) == (0, 180_000, False)


def test_a_move_after_the_flag_is_refused_and_the_flag_stays_down(timed):
    timed.play("e2", "e8")
    timed.wait(181)
    with pytest.raises(Refusal, match="already over"):
        timed.play("e3")
    assert (timed.game.ending, timed.game.ply) == (Ending.TIME, 2)


def test_resigning_stops_the_clock_and_a_rematch_resets_it(timed):
    timed.play("e2", "e8")
    timed.wait(10)
    commands.run(endings.resign, timed.code, timed.orange, 1)
    timed.wait(10)
    assert clock(timed) == (170_000, 180_000, False)
    for player in (timed.blue, timed.orange):
        commands.run(rematch.offer_rematch, timed.code, player, 1)
    assert clock(timed) == (180_000, 180_000, False)


@pytest.mark.django_db(transaction=True)
def test_downtime_is_charged_to_nobody(timed):
    timed.play("e2", "e8")
    timed.wait(20)
    version = timed.snapshot["version"]
    outage(timed, 3600)
    overdue.sweep()
    outages.record_uptime()
    assert clock(timed) == (160_000, 180_000, True)
    assert timed.snapshot["version"] == version + 1
    timed.wait(160)
    overdue.sweep()
    assert timed.game.ending == Ending.TIME


def test_a_pulse_that_was_held_up_does_not_have_its_outage_counted_twice(timed, monkeypatch):
    timed.play("e2", "e8")
    began = timezone.now()
    for seconds in (4, 0, 5):  # The second read the time before the outage, and writes after it.
        monkeypatch.setattr(timezone, "now", lambda s=seconds: began + timedelta(seconds=s))
        outages.record_uptime()
    assert clock(timed) == (179_000, 180_000, True)


@pytest.mark.django_db(transaction=True)
def test_downtime_does_not_count_as_being_gone(timed):
    timed.begin().go_away(timed.blue)
    outage(timed, 3600)
    with pytest.raises(Refusal, match="not been gone long enough"):
        commands.run(endings.claim_win, timed.code, timed.orange, 1)
    assert timed.game.ending == ""


@pytest.mark.django_db(transaction=True)
def test_a_move_that_waited_through_an_outage_is_not_charged_for_it(timed, monkeypatch):
    timed.play("e2", "e8")
    timed.wait(177)
    later = timezone.now() + timedelta(seconds=4)

    def lock_once_the_database_is_back(*arguments, **options):
        monkeypatch.setattr(timezone, "now", lambda: later)
        return loading.lock_all(*arguments, **options)

    monkeypatch.setattr(commands, "lock_all", lock_once_the_database_is_back)
    timed.play("e3")
    assert (timed.game.ending, clock(timed)) == ("", (5000, 180_000, True))


@pytest.mark.django_db(transaction=True)
def test_a_late_move_with_no_outage_still_drops_the_flag(timed):
    timed.play("e2", "e8")
    timed.wait(181)
    with pytest.raises(Refusal, match="already over"):
        commands.run(moves.play_move, timed.code, timed.blue, 1, 2, "e3")
    assert timed.game.ending == Ending.TIME


@pytest.mark.parametrize(
    ("left", "seconds", "refund"), [(3600, 60, 0), (30, 60, 60), (3600, 1800, 1800)]
)
def test_a_slow_game_is_refunded_a_long_outage_or_one_near_its_deadline(db, left, seconds, refund):
    outages.record_uptime()
    slow = Match.online(time_control="1d").begin()
    slow.wait(86_400 - left)
    outage(slow, seconds)
    outages.record_uptime()
    assert clock(slow)[0] == 1000 * (left - seconds + refund)


def test_a_short_wait_in_a_game_with_no_clock_leaves_out_downtime(match, monkeypatch):
    hasty = replace(policy.ONLINE, abandon_after=timedelta(seconds=30))
    monkeypatch.setitem(policy.POLICIES, hasty.key, hasty)
    outages.record_uptime()
    outage(match.begin(), 60)
    outages.record_uptime()
    with pytest.raises(Refusal, match="not been gone long enough"):
        commands.run(endings.claim_win, match.code, match.orange, 1)


def test_the_time_that_a_refund_takes_is_refunded_too(timed, monkeypatch):
    outage(timed.begin(), 3600)
    refund, later = outages._refund_downtime, timezone.now() + timedelta(seconds=5)

    def slow_refund(*arguments):
        refund(*arguments)
        monkeypatch.setattr(timezone, "now", lambda: later)

    monkeypatch.setattr(outages, "_refund_downtime", slow_refund)
    outages.record_uptime()
    assert clock(timed) == (180_000, 180_000, True)


def test_each_move_of_a_slow_game_has_its_days_which_are_not_saved_up(db):
    slow = Match.online(time_control="3d").begin()
    slow.wait(DAY)
    assert clock(slow) == (2000 * DAY, 3000 * DAY, True)
    slow.play("e3")
    slow.wait(3 * DAY - 1)
    with refused("not_abandoned"):
        commands.run(endings.claim_win, slow.code, slow.blue, 1)
    assert clock(slow) == (3000 * DAY, 1000, True)
    slow.wait(1)
    overdue.sweep()
    assert (slow.game.ending, slow.game.winner) == (Ending.TIME, Side.BLUE)


@pytest.mark.parametrize(("time_control", "start", "gift"), [("1+1", 60, 15), ("1d", DAY, DAY)])
def test_time_is_given_once_however_often_the_command_arrives(db, time_control, start, gift):
    match = Match.online(time_control=time_control).begin()
    for _ in range(2):
        commands.run(extra_time.give_time, match.code, match.orange, 1, 0)
    match.wait(start + gift - 1)
    overdue.sweep()
    assert clock(match) == (1000, 1000 * start, True)
    match.wait(1)
    overdue.sweep()
    assert match.game.ending == Ending.TIME


def test_time_is_given_only_in_an_unrated_game_with_a_clock_and_up_to_a_limit(timed, match):
    with refused("no_time_to_give"):
        commands.run(extra_time.give_time, match.code, match.blue, 1, 0)
    timed.room.games.update(orange_ms=3_590_000)
    with refused("clock_full"):
        commands.run(extra_time.give_time, timed.code, timed.blue, 1, 0)
    Room.objects.update(rated=True)
    with refused("no_time_to_give"):
        commands.run(extra_time.give_time, timed.code, timed.orange, 1, 0)
