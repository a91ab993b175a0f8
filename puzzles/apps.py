from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _

from puzzles.converters import DateConverter


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Passing puzzle")

    def ready(self) -> None:
        register_converter(DateConverter, "date")
        post_migrate.connect(_load_catalogue, sender=self)


def _load_catalogue(**signal: Any) -> None:
    from django.db.migrations.executor import MigrationExecutor

    from puzzles.services import catalogue_rows

    # `flush` sends this signal too, without a plan, and means to leave the tables empty.
    if "plan" not in signal:
        return
    # After a migration backwards, or of another app alone, our tables may not fit the models.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("puzzles")):
        catalogue_rows.load_catalogue()
