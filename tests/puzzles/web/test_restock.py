"""An unattended site makes more dailies before it runs out."""

import pytest

from puzzles import catalogue, days
from puzzles.catalogue._files import daily_rows
from puzzles.models import Job, Puzzle
from puzzles.services import catalogue_rows, daily, jobs, restock, worker
from tests.puzzles.web.support import Tab

pytestmark = pytest.mark.usefixtures("clock")


def test_a_full_stock_orders_nothing_and_a_low_day_orders_one_for_that_day():
    catalogue_rows.load_catalogue()
    restock.sweep()
    assert not Job.objects.exists()
    Puzzle.objects.filter(live__rating__gte=40).update(live=None)
    restock.sweep()
    restock.sweep()
    assert Job.objects.get().question["number"] % 7 == 6


def test_the_worker_makes_a_puzzle_that_becomes_the_daily_in_any_language(client):
    restock.sweep()
    Job.objects.update(question={"number": 14, "seed": 0})
    assert worker.run_next("puzzles")
    assert [len(it) for it in daily.stock(daily.last_dates())] == [1, 0, 0, 0, 0, 0, 0]
    version = daily.puzzle_of(days.today()).version
    assert version.puzzle.daily_only
    assert "return" in version.ideas
    client.cookies["django_language"] = "es"
    tab = Tab("/puzzles/daily/", client)
    assert version.puzzle.title not in tab.page.text
    assert "balón" in tab.hint()["text"]
    assert tab.play(version.solution["actions"], version.solution["placement"]).state["daily"]


def test_a_near_copy_is_dropped_and_another_is_ordered():
    first, second = daily_rows()[:2]
    catalogue_rows.publish([first | catalogue_rows.FOR_THE_DAILY])
    second["puzzle"]["slug"] = catalogue.dailies()[0].puzzle.slug
    for row, puzzles in ((first, 1), (second, 2)):
        restock.sweep()
        restock.store(jobs.AUTHORING.claim(), {"row": row})
        assert Puzzle.objects.count() == puzzles


def test_after_a_failure_it_waits_before_it_orders_again(clock):
    restock.sweep()
    Job.objects.update(status="failed", touched_at=clock.now)
    for minutes, status in ((59, "failed"), (2, "waiting")):
        clock.advance(minutes=minutes)
        restock.sweep()
        assert Job.objects.get().status == status
