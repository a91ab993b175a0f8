"""What `serve` does before it listens. Any number of them may start at the same moment."""

import resource
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections
from filelock import FileLock, Timeout

from config.runtime.static import collect_if_changed
from config.settings import push_key
from config.settings.environment import STARTING_LOCK

_ADVISORY_LOCK = int.from_bytes(b"wallpass")
_SERVING_LOCK = "serving.lock"


def claim_data_folder() -> FileLock:
    """For a `serve` with no Redis. The claim lasts while the lock is kept and the process lives."""
    try:
        # `is_data_folder_claimed` takes the lock for a moment.
        return _lock(_SERVING_LOCK, timeout=0.5)
    except Timeout:
        raise CommandError(
            f"Wallpass is already running on {settings.DATA_DIR}. "
            "Stop it first, or set REDIS_URL for both."
        ) from None


def is_data_folder_claimed() -> bool:
    path = settings.DATA_DIR / _SERVING_LOCK
    try:
        if path.exists():
            with FileLock(path, timeout=0):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False


def check_secret_key() -> None:
    try:
        settings.SECRET_KEY  # noqa: B018 - raises if it is empty
    except ImproperlyConfigured:
        raise CommandError(
            f"Cannot read or make {settings.DATA_DIR / 'secret_key'}. "
            "Check its permissions, or set WALLPASS_DATA_DIR to a folder that can be written."
        ) from None


def prepare() -> None:
    with migration_lock():
        try:
            push_key.keep(settings.DATA_DIR, settings.PUSH_KEY)
        except OSError as error:
            raise CommandError(f"Cannot store the key for pushes: {error}") from None
        try:
            collect_if_changed()
        except OSError as error:
            raise CommandError(f"Cannot collect the static files: {error}") from None
        call_command("migrate", interactive=False, verbosity=0)
    connections.close_all()
    _allow_many_sockets()


@contextmanager
def migration_lock() -> Iterator[None]:
    """Wait until nobody else, on any machine, is migrating or restoring this site."""
    lock = _lock(STARTING_LOCK)
    try:
        check_secret_key()
        with _database_lock():
            yield
    except (DatabaseError, psycopg.Error) as error:
        raise CommandError(f"Cannot use the database: {' '.join(str(error).split())}") from None
    finally:
        lock.release()


def _lock(name: str, timeout: float = -1) -> FileLock:
    """Take a lock in the data folder, which is made if need be."""
    lock = FileLock(settings.DATA_DIR / name)
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout)
    except Timeout:
        raise
    except OSError:
        raise CommandError(
            f"Cannot write in {settings.DATA_DIR}. "
            "Set WALLPASS_DATA_DIR to a folder that can be written."
        ) from None
    return lock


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
    with suppress(ValueError, OSError):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
