"""Keeps unseen puzzles in stock for every day of the week, so that the daily never repeats."""

import secrets
from datetime import timedelta

from django.utils import timezone

from puzzles.catalogue import _week as week
from puzzles.catalogue._likeness import fingerprints
from puzzles.models import Job, Puzzle, Version
from puzzles.services import Json, catalogue_rows, daily, drafts, jobs

LOW_WEEKS = 8
_PAUSE_AFTER_FAILURE = timedelta(hours=1)


def sweep() -> None:
    """Order one puzzle for the day that has fewest, if that is low."""
    orders = Job.objects.filter(kind=Job.Kind.RESTOCK)
    for job in orders:
        is_recent = job.touched_at > timezone.now() - _PAUSE_AFTER_FAILURE
        if job.is_owed or (job.status == Job.Status.FAILED and is_recent):
            return
        job.delete()
    dates = daily.last_dates()
    left = [len(puzzles) for puzzles in daily.stock(dates)]
    if min(left) >= LOW_WEEKS:
        return
    weekday = left.index(min(left))
    made = sum(daily.weekday_of(it) == weekday for it in dates if it.daily_only)
    # With a secret seed, nobody can work out the puzzle from the source.
    question = {"number": made * week.DAYS + weekday, "seed": secrets.randbits(63)}
    orders.create(kind=Job.Kind.RESTOCK, question=question)
    jobs.AUTHORING.wake()


def store(job: Job, answer: Json) -> None:
    """A near copy of any puzzle on the site is dropped, and the sweep orders another."""
    if not job.store_answer(answer) or "row" not in answer:
        return
    row = answer["row"]
    own = fingerprints(row["puzzle"], row)
    known = Version.objects.filter(par__isnull=False).values_list("teams", "solution")
    if all(own.isdisjoint(fingerprints(teams, line)) for teams, line in known if line):
        taken = set(Puzzle.objects.values_list("slug", flat=True))
        row["puzzle"]["slug"] = drafts.free_slug(row["puzzle"]["slug"], taken)
        catalogue_rows.publish([row | catalogue_rows.FOR_THE_DAILY])
