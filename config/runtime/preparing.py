"""What `serve` does before it listens. Any number of them may start at the same moment."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections

from config.runtime.static import collect_if_changed

_ADVISORY_LOCK = int.from_bytes(b"wallpass")


def prepare() -> None:
    with alone():
        if settings.HASHED_STATIC:
            collect_if_changed()
        call_command("migrate", interactive=False, verbosity=0)
    connections.close_all()
    _allow_many_sockets()


@contextmanager
def alone() -> Iterator[None]:
    """Wait until nobody else, on any machine, is migrating or restoring this site."""
    try:
        settings.SECRET_KEY  # noqa: B018 - raises if it is empty
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (settings.DATA_DIR / "starting.lock").open("w")
    except (ImproperlyConfigured, OSError):
        raise CommandError(
            f"Cannot write in {settings.DATA_DIR}. "
            "Set WALLPASS_DATA_DIR to a folder that can be written."
        ) from None
    try:
        with file:
            locks.lock(file, locks.LOCK_EX)
            with _database_lock():
                yield
    except (DatabaseError, psycopg.Error) as error:
        raise CommandError(f"Cannot use the database: {' '.join(str(error).split())}") from None


@contextmanager
def _database_lock() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # Not from the pool: the lock ends with this connection, and a refusal comes with its reason.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as own:
        own.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield


def _allow_many_sockets() -> None:
    """Most systems start a process with 1,024 files, and let it ask for far more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
