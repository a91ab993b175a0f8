"""Noticing any write to the scratch site's database."""

import sqlite3

from django.conf import settings


class Store:
    def __init__(self):
        self._database = sqlite3.connect(settings.DATABASES["default"]["NAME"])

    def version(self):
        """It changes whenever another connection commits a change."""
        return self._database.execute("PRAGMA data_version").fetchone()[0]


def assert_storable(*texts):
    """PostgreSQL takes no NUL, and neither database takes half of a surrogate pair."""
    for text in texts:
        assert b"\0" not in text.encode()
