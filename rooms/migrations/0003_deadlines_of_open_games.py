"""Games that are open at the upgrade get their new deadlines, counted from the upgrade."""

from datetime import timedelta

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import timezone


def set_deadlines(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Game, Seat, Pulse, Offer = (
        apps.get_model("rooms", name) for name in ("Game", "Seat", "Pulse", "RematchAgreement")
    )
    start = now = timezone.now()
    # When the site starts again, it adds a long outage to all of these.
    if (pulse := Pulse.objects.first()) and now - pulse.at >= timedelta(minutes=10):
        start = pulse.at
    open_games = Game.objects.filter(room__mode="online", ending="")
    no_clock = open_games.filter(room__time_control="")
    live = open_games.exclude(room__time_control="")
    for games, days in ((no_clock, 7), (live, 1)):
        games.filter(ply__lt=2).update(turn_started_at=start, due_at=start + timedelta(days))
    Seat.objects.filter(room__in=no_clock.values("room"), left_at__isnull=False).update(
        left_at=start
    )
    Offer.objects.filter(next_game=None, game__room__mode="online").exclude(
        game__room__time_control=""
    ).update(can_lapse=True, offered_at=now)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_time_and_absence")]

    operations = [migrations.RunPython(set_deadlines, migrations.RunPython.noop)]
