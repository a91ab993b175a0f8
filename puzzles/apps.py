from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Passing puzzle")

    def ready(self) -> None:
        receivers = import_module("puzzles.receivers")
        post_migrate.connect(receivers.load_catalogue, sender=self)
