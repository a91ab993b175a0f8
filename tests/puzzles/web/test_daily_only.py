"""Puzzles for the daily alone: unseen before their date, and in the archive after it."""

import re
from datetime import date, timedelta

import pytest

from puzzles import days
from puzzles.models import Daily, DailyResult
from puzzles.services import authoring, catalogue_rows, daily, schedule
from tests.puzzles.web.support import PAR_LINE, Tab, daily_only, living_in

DAILY = "/puzzles/daily/"
pytestmark = pytest.mark.usefixtures("clock")


def test_no_route_reaches_one_before_its_date_begins_somewhere(puzzle, clock):
    secret = daily_only("x")
    schedule.add(secret, date(2031, 3, 3))
    client = living_in("Pacific/Kiritimati")
    clock.advance(hours=21, minutes=59)
    scopes = ("list", "archive", "test", "2031-03-02", "2031-03-03")
    paths = [f"/puzzles/attempt/{secret.live_id}/{scope}/" for scope in scopes]
    paths += [secret.get_absolute_url(), f"{DAILY}2031-03-03/", f"{DAILY}2031-03-03/result/"]
    assert {client.get(path, follow=True).status_code for path in paths} == {404}
    for path in ("/puzzles/", DAILY, f"{DAILY}archive/?month=2031-03", puzzle.get_absolute_url()):
        assert not re.search("Secret|/play/x/", client.get(path).text)
    clock.advance(minutes=1)
    assert "Secret x" in client.get(secret.get_absolute_url(), follow=True).text


def test_with_nothing_else_to_show_a_scheduled_one_is_still_not_shown_early(client):
    schedule.add(daily_only("x"), date(2031, 3, 9))
    assert client.get(DAILY).status_code == 404


def test_a_year_of_dailies_never_repeats_and_each_week_rises():
    catalogue_rows.load_catalogue()
    picks = daily.outlook(days.today() + timedelta(days=365))
    assert len({pick.version.pk for pick in picks.values()}) == 366
    assert all(pick.version.puzzle.daily_only for pick in picks.values())
    mondays = [day for day in picks if day.weekday() == 0][:-1]
    for monday in mondays:
        week = [picks[monday + timedelta(days=later)].version for later in range(7)]
        assert [it.rating for it in week] == sorted({it.rating for it in week})
        assert [it.difficulty for it in week] == [1, 1, 2, 2, 2, 3, 3]


def test_the_site_picks_what_it_said_it_would(puzzle, clock):
    for number, rating in enumerate((45, 20, 36, 20)):
        daily_only(f"x{number}", rating)
    said = daily.outlook(date(2031, 3, 7))
    assert [it.version.puzzle.slug for it in said.values()][:5] == ["x2", "x0", "x1", "x3", "trap"]
    for day, pick in said.items():
        daily.fix_days_under_way()
        assert Daily.objects.get(date=day).version == pick.version
        clock.advance(days=1)


def test_the_archive_is_played_without_changing_the_streak(client, clock):
    secret = daily_only("x")
    daily.puzzle_of(days.today())
    assert "Secret x" not in client.get(f"{DAILY}archive/").text
    clock.advance(days=1)
    assert 'href="/puzzles/daily/2031-03-01/"' in client.get(f"{DAILY}archive/").text
    tab = Tab(f"{DAILY}2031-03-01/", client).play(PAR_LINE)
    assert (tab.state["best"]["moves"], tab.state["daily"]) == (4, None)
    assert not DailyResult.objects.exists()
    assert "Goal at par" in client.get(f"{DAILY}archive/").text
    authoring.unpublish_all([secret])
    assert client.get(tab.url).status_code == 404


@pytest.mark.parametrize(
    ("month", "dates", "links"),
    [
        ("", ["02-28", "02-01"], ["2031-01"]),
        ("2031-01", ["01-31"], ["2031-02"]),
        ("1000-01", ["01-31"], ["2031-02"]),
        ("9999-12", ["02-28", "02-01"], ["2031-01"]),
        ("2031-13", ["02-28", "02-01"], ["2031-01"]),
    ],
)
def test_the_archive_shows_a_month_at_a_time(puzzle, client, month, dates, links):
    for day in ("01-31", "02-01", "02-28", "03-01", "03-05"):
        Daily.objects.create(date=f"2031-{day}", version=puzzle.live)
    page = client.get(f"{DAILY}archive/?month={month}").text
    assert re.findall(r'href="/puzzles/daily/2031-([\d-]+)/"', page) == dates
    assert re.findall(r'href="\?month=([\d-]+)"', page) == links


@pytest.mark.parametrize("day", ["2031-02-30", "0000-01-01", "0001-01-01", "9999-12-31"])
def test_a_date_with_no_puzzle_is_not_found(puzzle, admin_client, day):
    for path in (f"{DAILY}{day}/", f"{DAILY}{day}/result/"):
        assert admin_client.get(path, follow=True).status_code == 404
    assert admin_client.get(f"/admin/puzzles/daily/preview/{day}/").status_code in (302, 404)
