from datetime import timedelta

import pytest
from django.db.models import ProtectedError

from puzzles.days import today
from puzzles.models import Daily, DailyResult, Level
from puzzles.services import authoring, daily, schedule, streaks
from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from tests.puzzles.web.support import (
    LONG_LINE,
    PAR_LINE,
    Tab,
    draft,
    prove,
    published,
    remove_defenders,
)

DAILY = "/puzzles/daily/"
pytestmark = pytest.mark.usefixtures("clock")


def test_without_a_published_puzzle_there_is_no_daily(client):
    draft()
    assert client.get(DAILY).status_code == 404
    assert "No puzzle is published yet" in client.get("/puzzles/").text


def test_publishing_editing_and_unpublishing_leave_today_alone(puzzle):
    before = Tab(DAILY)
    for number in range(5):
        published(slug=f"new-{number}")
    authoring.publish(prove(remove_defenders(puzzle)))
    authoring.unpublish_all([puzzle])
    after = Tab(DAILY).play(PAR_LINE)
    assert (after.url, after.teams, after.state["status"]) == (before.url, before.teams, "goal")


def test_every_puzzle_has_its_day_before_one_repeats_and_lessons_have_none(clock):
    *_, lesson = (published(slug=slug) for slug in ("a", "b", "c", "lesson"))
    lesson.level = Level.LESSON
    lesson.save()
    slugs = []
    for _ in range(6):
        slugs.append(daily.puzzle_of(today()).version.puzzle.slug)
        clock.advance(days=1)
    assert sorted(slugs[:3]) == ["a", "b", "c"]
    assert slugs[3:] == slugs[:3]


def test_a_scheduled_day_follows_the_published_version_and_is_closed_until_then(
    puzzle, clock, client
):
    published(slug="other")
    clock.advance(hours=-3)
    tomorrow = today() + timedelta(days=1)
    schedule.add(puzzle, tomorrow)
    authoring.publish(prove(remove_defenders(puzzle)))
    assert client.get(f"/puzzles/attempt/{puzzle.live_id}/{tomorrow}/").status_code == 404
    clock.advance(hours=15)
    assert daily.puzzle_of(today()).version == puzzle.live


def test_unpublishing_frees_the_days_to_come_once_that_is_agreed(puzzle):
    schedule.add(puzzle, next(schedule.free_days()))
    with pytest.raises(authoring.WouldFreeDays):
        authoring.unpublish_all([puzzle])
    authoring.unpublish_all([puzzle], agreed=["2031-03-03"])
    assert not Daily.objects.exists()


def test_a_draft_a_past_day_and_a_taken_day_cannot_be_scheduled(puzzle):
    daily.puzzle_of(today())
    cases = [(draft(), 1, "Publish"), (puzzle, -1, "over"), (puzzle, 0, "already")]
    cases.append((puzzle, 1, "has begun somewhere"))  # At noon UTC, though nobody has opened it.
    for which, days, words in cases:
        with pytest.raises(Refusal, match=words):
            schedule.add(which, today() + timedelta(days=days))


def test_a_streak_grows_by_the_day_and_breaks_after_a_missed_one(puzzle, client, clock):
    for expected in (1, 2, 3):
        assert Tab(DAILY, client).play(PAR_LINE).state["daily"]["streak"] == expected
        clock.advance(days=1)
    player = Player.objects.get()
    assert streaks.streak(player) == streaks.Streak(3, 3)
    clock.advance(days=1)
    assert streaks.streak(player) == streaks.Streak(0, 3)


def test_a_daily_opened_before_midnight_counts_whenever_it_is_begun(puzzle, clock):
    early, late, too_late = Tab(DAILY).play(PAR_LINE[:1]), Tab(DAILY), Tab(DAILY)
    clock.advance(hours=13)
    assert early.act(*PAR_LINE[1:]).state["daily"]["streak"] == 1
    assert "2031-03-01" in late.play(PAR_LINE).state["daily"]["share"]
    clock.advance(days=1)
    assert too_late.client.get(too_late.url).status_code == 404


def test_an_attempt_that_midnight_interrupts_is_offered_the_next_day(puzzle, client, clock):
    Tab(DAILY, client).play(PAR_LINE[:2])
    clock.advance(hours=13)
    assert 'href="/puzzles/daily/yesterday/"' in client.get("/puzzles/").text
    assert Tab(f"{DAILY}2031-03-01/", client).play(PAR_LINE).state["daily"] is None
    assert Tab(f"{DAILY}yesterday/", client).act(*PAR_LINE[2:]).state["daily"]["streak"] == 1
    assert 'href="/puzzles/daily/yesterday/"' not in client.get("/puzzles/").text


def test_solving_todays_puzzle_from_the_list_counts(puzzle, client):
    daily.fix_days_under_way()
    other = published(slug="other")
    assert Tab(other, client).play(PAR_LINE).state["daily"] is None
    assert Tab(puzzle, client).play(LONG_LINE).state["daily"]["streak"] == 1
    assert list(DailyResult.objects.values_list("date", "best")) == [(today(), 6)]


def test_in_the_list_a_retry_after_midnight_still_counts(puzzle, clock):
    daily.puzzle_of(today())
    tab = Tab(puzzle).play(PAR_LINE[:1])
    clock.advance(hours=13)
    tab.send("retry")
    assert "2031-03-01" in tab.act(*PAR_LINE).state["daily"]["share"]


def test_the_daily_starts_afresh_for_someone_who_knew_the_puzzle_before(puzzle, client, clock):
    Tab(puzzle, client).play(PAR_LINE)
    clock.advance(days=3)
    state = Tab(DAILY, client).state
    assert (state["status"], state["best"], state["daily"]) == ("playing", None, None)


def test_the_share_text_gives_nothing_away(puzzle):
    assert Tab(DAILY).play(LONG_LINE).state["daily"]["share"].splitlines() == [
        "Wallpass daily puzzle, 2031-03-01",
        "⚽ Goal, 2 moves over par",
        "🔥 1 day in a row",
        "http://testserver/puzzles/daily/",
    ]
    hinted = Tab(DAILY)
    hinted.hint()
    assert "⭐ Goal at par 💡 with a hint" in hinted.play(PAR_LINE).state["daily"]["share"]


def test_todays_puzzle_cannot_be_deleted_and_later_the_streak_outlives_it(puzzle, clock):
    Tab(DAILY).play(PAR_LINE)
    with pytest.raises(ProtectedError):
        puzzle.delete()
    clock.advance(days=1)
    puzzle.delete()
    assert DailyResult.objects.count() == 1
