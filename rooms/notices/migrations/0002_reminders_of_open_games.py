"""Games that are open at the upgrade have new deadlines, so their players must be warned too."""

from datetime import timedelta

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import timezone


def plan_reminders(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Reminder = apps.get_model("rooms", "Game"), apps.get_model("notices", "Reminder")
    now = timezone.now()
    Reminder.objects.bulk_create(
        (
            Reminder(game_id=pk, ply=ply, away_since=now, check_at=now + timedelta(hours=4))
            for pk, ply in Game.objects.filter(room__mode="online", ending="").values_list("pk", "ply")
        ),
        batch_size=500,
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial"), ("rooms", "0003_deadlines_of_open_games")]

    operations = [migrations.RunPython(plan_reminders, migrations.RunPython.noop)]
