from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from rooms.common.migrating import is_migrated


class PracticeConfig(AppConfig):
    name = "rooms.practice"
    verbose_name = _("Practice")

    def ready(self) -> None:
        post_migrate.connect(_load_tactics, sender=self)


def _load_tactics(**signal: Any) -> None:
    from rooms.practice.services import library

    if is_migrated(signal):
        library.load_shipped()
