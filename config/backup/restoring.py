"""Making the configured database what a backup holds: all of it, or nothing."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.backup import interrupts, schema
from config.runtime.startup import migration_lock
from config.settings import push_key
from config.settings.environment import store_key, text
from puzzles.models import LoadedEntry, Puzzle
from rooms.accounts.models import Player, User

_BATCH = 2000


@interrupts.exit_cleanly()
def restore(archive: ZipFile, *, replace: bool) -> int:
    """Returns the number of rows. A backup of an older version is migrated afterwards."""
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format"] != schema.FORMAT:
        raise CommandError("This backup was made by a newer Wallpass.")
    migrations = [(app, name) for app, name in manifest["migrations"]]
    tables = schema.tables_after(migrations)
    latest = dict(sorted(migrations))  # Each app's migrations are numbered.
    _check_keys(manifest)
    with migration_lock():
        schema.refuse_if_running()
        if not replace and _has_data():
            raise CommandError("This database is in use. Only `restore --replace` overwrites it.")
        with _new_file() if connection.vendor == "sqlite" else _dropped_tables(tables):
            # Unlike `migrate`, this adds no catalogue and no permissions: the backup has its own.
            MigrationExecutor(connection).migrate(list(latest.items()))
            _fill(archive, tables, manifest["tables"])
            interrupts.ignore()  # Stopping later could leave no database, or one without its key.
        store_key(settings.DATA_DIR / "secret_key", manifest["secret_key"])
        # A backup from before there were pushes has no key for them.
        key = manifest.get("push_key") or push_key.made_from(manifest["secret_key"])
        store_key(settings.DATA_DIR / push_key.FILE, key)
        call_command("migrate", interactive=False, verbosity=0)
    return sum(table["rows"] for table in manifest["tables"].values())


def _has_data() -> bool:
    """Anything beyond what starting a new site once puts there."""
    try:
        if not connection.introspection.table_names():
            return False
        own_puzzles = Puzzle.objects.exclude(slug__in=LoadedEntry.objects.values("slug"))
        return Player.objects.exists() or User.objects.exists() or own_puzzles.exists()
    except DatabaseError:  # It is damaged, or some other program's.
        return True


@contextmanager
def _new_file() -> Iterator[None]:
    """SQLite: build beside the old file, which may be unreadable, and then swap them."""
    live = Path(connection.settings_dict["NAME"])
    with interrupts.temporary_folder(live.parent, ".restore-") as folder:
        connection.close()
        connection.settings_dict["NAME"] = draft = folder / live.name
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
        aside = f"{live}.before-{timezone.now():%Y%m%dT%H%M%S}"
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{live}{suffix}")).exists():
                old.replace(aside + suffix)
        draft.replace(live)


@contextmanager
def _dropped_tables(tables: list[schema.Table]) -> Iterator[None]:
    """PostgreSQL: a failure brings even dropped tables back."""
    with transaction.atomic(), connection.cursor() as cursor:
        ours = {table._meta.db_table for table in tables}
        for name in sorted(ours.union(connection.introspection.django_table_names())):
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)} CASCADE")
        yield


@transaction.atomic
def _fill(archive: ZipFile, tables: list[schema.Table], facts: dict[str, Any]) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")  # Migrating made some immediate.
    MigrationRecorder(connection).flush()
    for table in tables:
        name = table._meta.db_table
        with archive.open(f"tables/{name}.jsonl") as lines:
            _insert(table, map(json.loads, lines))
        if table._base_manager.count() != facts[name]["rows"]:
            raise CommandError(f"The backup is damaged: rows of {name} are missing.")
        if facts[name]["last_id"]:
            schema.set_last_id(table, facts[name]["last_id"])


def _insert(table: schema.Table, lines: Iterator[list[Any]]) -> None:
    """In SQL, because even `bulk_create` would stamp each row with the present time."""
    by_name = {field.attname: field for field in table._meta.local_fields}
    fields = [by_name[name] for name in next(lines)]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    gaps = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES ({gaps})"
    rows = (
        [f.get_db_prep_save(f.to_python(v), connection) for f, v in zip(fields, row, strict=True)]
        for row in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)


def _check_keys(manifest: dict[str, Any]) -> None:
    if text("WALLPASS_SECRET_KEY") not in {"", manifest["secret_key"]}:
        raise CommandError(
            "WALLPASS_SECRET_KEY is not the backup's key, so everyone would be signed out. "
            "Unset it, and the backup's key is put in the data folder."
        )
    if "push_key" in manifest and text("WALLPASS_PUSH_KEY") not in {"", manifest["push_key"]}:
        raise CommandError(
            "WALLPASS_PUSH_KEY is not the backup's key, so no push would reach its players. "
            "Unset it, and the backup's key is put in the data folder."
        )
