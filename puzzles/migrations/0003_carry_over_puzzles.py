from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery


def keep_levels(apps: Any, schema_editor: Any) -> None:
    """Difficulty followed par, and now follows a rating. What is published stays where it is."""
    published = apps.get_model("puzzles", "Puzzle").objects.filter(level=None, live__isnull=False)
    for level, highest_par in ((1, 5), (2, 7)):
        published.filter(live__par__lte=highest_par).update(level=level)
    published.update(level=3)


def keep_texts(apps: Any, schema_editor: Any) -> None:
    """Published teams that are not the latest keep the title and hint that players see now."""
    puzzle = apps.get_model("puzzles", "Puzzle").objects.filter(pk=OuterRef("puzzle"))
    published = apps.get_model("puzzles", "Version").objects.exclude(published_at=None)
    published.exclude(puzzle__latest=F("pk")).update(
        title=Subquery(puzzle.values("title")), hint=Subquery(puzzle.values("hint"))
    )


def queue_ratings(apps: Any, schema_editor: Any) -> None:
    """Have staff's puzzles solved again. The catalogue brings the ratings of its own."""
    job, shipped = apps.get_model("puzzles", "Job"), apps.get_model("puzzles", "LoadedEntry")
    versions = apps.get_model("puzzles", "Version").objects.filter(
        Q(puzzle__live=F("pk")) | Q(puzzle__latest=F("pk")), par__isnull=False
    )
    versions = versions.exclude(number=1, puzzle__slug__in=shipped.objects.values("slug"))
    # A job that is owed will rate it, and one that ran out of budget would do so again.
    job.objects.filter(version__in=versions, status="done").delete()
    heading = {"format": 1, "slug": "teams", "title": "Teams"}
    job.objects.bulk_create(
        (job(kind="solve", version=it, question={"puzzle": heading | it.teams}) for it in versions),
        ignore_conflicts=True,
    )


def note_failures(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("puzzles", "Attempt").objects
    attempts.exclude(status__in=("playing", "goal")).update(failure=F("status"))


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_daily_calendar")]

    operations = [
        migrations.RunPython(keep_levels, migrations.RunPython.noop),
        migrations.RunPython(keep_texts, migrations.RunPython.noop),
        migrations.RunPython(queue_ratings, migrations.RunPython.noop),
        migrations.RunPython(note_failures, migrations.RunPython.noop),
    ]
