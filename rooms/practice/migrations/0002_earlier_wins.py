"""Whoever had already beaten Master in an ordinary game is at the top of the ladder."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

LAST_RUNG = 10


def count_wins(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    wins = apps.get_model("archive", "Entry").objects.filter(mode="computer", outcome="won")
    # A deleted account's player has neither.
    wins = wins.exclude(player__user=None, player__token_hash=None)
    progress = apps.get_model("practice", "Progress")
    progress.objects.bulk_create(
        (progress(player_id=pk, rung=LAST_RUNG) for pk in set(wins.values_list("player", flat=True))),
        batch_size=500,
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("practice", "0001_initial"), ("archive", "0004_notes_and_batches")]

    operations = [migrations.RunPython(count_wins, migrations.RunPython.noop)]
