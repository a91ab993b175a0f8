"""Games of under two moves keep their entries, and leave profiles and tallies."""

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def stop_counting(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("archive", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(game__ply__lt=2).update(mode="void", outcome="void")


class Migration(migrations.Migration):
    dependencies = [("archive", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="mode",
            field=models.CharField(
                choices=[
                    ("online", "Online"),
                    ("computer", "Against Master"),
                    ("local", "Pass & play"),
                    ("practice", "Practice"),
                    ("void", "Not counted"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("won", "Won"),
                    ("drawn", "Drawn"),
                    ("lost", "Lost"),
                    ("void", "Not counted"),
                ],
                max_length=5,
            ),
        ),
        migrations.RunPython(stop_counting),
    ]
