"""Writing a backup, while the site runs."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.backup import interrupts, schema
from config.runtime.startup import check_secret_key


@interrupts.exit_cleanly()
def save(path: Path) -> int:
    """Returns the number of rows. The file appears whole or not at all, for its owner alone."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    check_secret_key()
    with interrupts.temporary_folder(path.parent, ".backup-") as folder:
        draft = folder / "draft"
        draft.touch(0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive, _snapshot_transaction():
                rows = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        interrupts.ignore()
        draft.replace(path)
    return rows


@contextmanager
def _snapshot_transaction() -> Iterator[None]:
    """A transaction that sees every table as of its start, and holds up no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        vars(connection)["transaction_mode"] = "DEFERRED"  # until this connection closes
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.close()


def _write(archive: ZipFile) -> int:
    migrations = sorted(MigrationRecorder(connection).applied_migrations())
    if not migrations:
        raise CommandError("This database holds no site. Use the same settings as `serve`.")
    tables: dict[str, Any] = {
        table._meta.db_table: {
            "rows": _write_rows(archive, table),
            "last_id": schema.last_id(table),
        }
        for table in schema.tables_after(migrations)
    }
    manifest = {
        "format": schema.FORMAT,
        "made_at": timezone.now().isoformat(),
        "secret_key": settings.SECRET_KEY,
        "push_key": settings.PUSH_KEY,
        "migrations": migrations,
        "tables": tables,
    }
    archive.writestr("manifest.json", json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def _write_rows(archive: ZipFile, table: schema.Table) -> int:
    columns = [field.attname for field in table._meta.local_fields]
    rows, count = table._base_manager.order_by("pk").values_list(*columns), 0
    with archive.open(f"tables/{table._meta.db_table}.jsonl", "w", force_zip64=True) as file:
        file.write(_line(columns))
        for row in rows.iterator():
            file.write(_line(row))
            count += 1
    return count


def _line(values: object) -> bytes:
    # `str` keeps the microseconds that Django's JSON encoder would cut to milliseconds.
    return json.dumps(values, default=str, separators=(",", ":")).encode() + b"\n"
