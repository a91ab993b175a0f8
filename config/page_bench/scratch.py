"""Starts Django on a benchmark's own data, whatever the environment says."""

import os
from pathlib import Path

import django


def set_up_django(folder: Path, database_url: str = "") -> None:
    for name in [name for name in os.environ if name.startswith("WALLPASS_")]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings",
        WALLPASS_DATA_DIR=str(folder),
        DATABASE_URL=database_url,
        REDIS_URL="",
    )
    django.setup()
