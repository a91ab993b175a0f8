"""The day turns at each player's own midnight. The clock starts at noon UTC on 1 March 2031."""

from datetime import UTC, date, datetime

import pytest
from django.test import Client

from puzzles import days
from puzzles.models import DailyResult
from puzzles.services import player_data, streaks
from rooms.accounts.models import Player
from tests.puzzles.web.support import PAR_LINE, Tab, living_in, published

DAILY = "/puzzles/daily/"
AUCKLAND, LOS_ANGELES = "Pacific/Auckland", "America/Los_Angeles"
pytestmark = pytest.mark.usefixtures("clock", "puzzle")


@pytest.fixture
def score(client, clock):
    def score(zone, moment):
        """Play the daily at this time of the zone's clock. Gives its date and the streak."""
        local = datetime.fromisoformat(f"2031-{moment}").replace(tzinfo=days.zone_named(zone))
        clock.now = local.astimezone(UTC)
        tab = Tab(DAILY, living_in(zone, client))
        if tab.state["status"] != "goal":
            tab.play(PAR_LINE)
        return tab.url.split("/")[-2][5:], tab.state["daily"]["streak"]

    return score


@pytest.mark.parametrize(
    ("zone", "day"),
    [(AUCKLAND, "03-02"), ("Asia/Calcutta", "03-01"), ("", "03-01"), ("../../etc", "03-01")],
)
def test_the_date_is_the_players_own_or_else_that_of_utc(zone, day):
    assert Tab(DAILY, living_in(zone)).url.endswith(f"/2031-{day}/")


def test_a_date_has_the_same_puzzle_everywhere(clock):
    for slug in "abc":
        published(slug=slug)
    first, other_date = Tab(DAILY, living_in(AUCKLAND)).url, Tab(DAILY).url
    published(slug="new")
    clock.advance(hours=40)
    assert Tab(DAILY, living_in(LOS_ANGELES)).url == first
    assert first.split("/")[-3] != other_date.split("/")[-3]


def test_flying_east_over_a_date_keeps_the_streak_and_adds_no_day(score, client, clock):
    assert score(LOS_ANGELES, "03-03 20:00") == ("03-03", 1)
    clock.advance(hours=14)
    assert "1 day in a row" in living_in(AUCKLAND, client).get("/puzzles/").text
    assert score(AUCKLAND, "03-05 09:00") == ("03-05", 2)
    assert score(AUCKLAND, "03-06 23:00") == ("03-06", 3)


def test_a_date_lost_over_the_date_line_is_forgiven_all_the_next_day(score, client, clock):
    score(LOS_ANGELES, "07-03 20:00")
    clock.advance(hours=33)
    assert "1 day in a row" in living_in("Australia/Sydney", client).get("/puzzles/").text
    assert score("Australia/Sydney", "07-05 23:00") == ("07-05", 2)


@pytest.mark.parametrize(
    ("zone", "moment"), [(AUCKLAND, "03-06 01:00"), ("Europe/Lisbon", "03-05 09:00")]
)
def test_a_day_that_was_missed_in_both_zones_breaks_it(score, zone, moment):
    score(LOS_ANGELES, "03-03 20:00")
    assert score(zone, moment)[1] == 1


def test_flying_west_into_the_same_date_counts_it_once(score):
    assert score(AUCKLAND, "03-04 09:00") == ("03-04", 1)
    assert score(LOS_ANGELES, "03-04 09:00") == ("03-04", 1)
    assert score(LOS_ANGELES, "03-05 23:00") == ("03-05", 2)


def test_a_streak_that_was_counted_in_utc_goes_on_in_the_players_zone(score):
    assert [score("", f"03-0{day} 20:00")[1] for day in (3, 4)] == [1, 2]
    assert score(AUCKLAND, "03-06 09:00") == ("03-06", 3)  # That is 20:00 UTC on the 5th.


@pytest.mark.parametrize(
    "moments",
    [("03-08 00:10", "03-09 23:50", "03-10 00:10"), ("11-01 00:10", "11-02 23:50", "11-03 00:10")],
    ids=["23 hours", "25 hours"],
)
def test_daylight_saving_changes_nothing(score, moments):
    played = [score(LOS_ANGELES, moment) for moment in moments]
    assert played == [(moment[:5], streak) for streak, moment in enumerate(moments, 1)]


def test_a_day_with_no_midnight_begins_at_the_skip():
    start = days.start_of(date(2023, 9, 3), days.zone_named("America/Santiago"))
    assert start == datetime(2023, 9, 3, 4, tzinfo=UTC)


def test_an_attempt_begun_further_east_can_be_finished(client):
    tab = Tab(DAILY, living_in(AUCKLAND, client)).play(PAR_LINE[:1])
    assert Client().get(tab.url).status_code == 404
    living_in(LOS_ANGELES, client)
    assert tab.act(*PAR_LINE[1:]).state["daily"]["streak"] == 1


def test_signing_in_keeps_a_skipped_date_forgiven(score):
    score(LOS_ANGELES, "03-03 20:00")
    score(AUCKLAND, "03-05 09:00")
    guest, account = Player.objects.get(), Player.objects.create()
    DailyResult.objects.create(player=account, date=date(2031, 3, 5), par=4, best=4)
    player_data.merge(guest, account)
    assert streaks.streak(account).current == 2
