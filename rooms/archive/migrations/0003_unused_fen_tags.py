from django.apps.registry import Apps
from django.db import migrations


def rename_fen_tags(apps: Apps, _schema_editor: object) -> None:
    """These games were read from the usual start, whatever their tag said, and they stay so."""
    games = apps.get_model("archive", "ImportedGame").objects
    tagged = [
        (pk, tags)
        for pk, tags in games.values_list("pk", "tags").iterator()
        if any(name.upper() == "FEN" for name in tags)
    ]
    for pk, tags in tagged:
        renamed = {
            f"Unused{name}" if name.upper() == "FEN" else name: value
            for name, value in tags.items()
        }
        games.filter(pk=pk).update(tags=renamed)


class Migration(migrations.Migration):

    dependencies = [
        ('archive', '0002_uncounted_games'),
    ]

    operations = [
        migrations.RunPython(rename_fen_tags, migrations.RunPython.noop),
    ]
