from typing import Any

from django.db import migrations
from django.db.models import F


def keep_levels(apps: Any, schema_editor: Any) -> None:
    """Difficulty followed par, and now follows a rating. What is published stays where it is."""
    published = apps.get_model("puzzles", "Puzzle").objects.filter(level=None, live__isnull=False)
    for level, highest_par in ((1, 5), (2, 7)):
        published.filter(live__par__lte=highest_par).update(level=level)
    published.update(level=3)


def note_failures(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("puzzles", "Attempt").objects
    attempts.exclude(status__in=("playing", "goal")).update(failure=F("status"))


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_daily_calendar")]

    operations = [
        migrations.RunPython(keep_levels, migrations.RunPython.noop),
        migrations.RunPython(note_failures, migrations.RunPython.noop),
    ]
