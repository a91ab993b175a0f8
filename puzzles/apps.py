from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _

from puzzles.converters import DateConverter
from rooms.common.migrating import is_migrated


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Passing puzzle")

    def ready(self) -> None:
        register_converter(DateConverter, "date")
        post_migrate.connect(_load_catalogue, sender=self)


def _load_catalogue(**signal: Any) -> None:
    from puzzles.services import catalogue_rows

    if is_migrated(signal):
        catalogue_rows.load_catalogue()
