"""Every row and counter of a database, read without Django so that no fault can cancel out."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import psycopg


def in_sqlite(folder):
    with closing(sqlite3.connect(folder / "data" / "wallpass.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        names = [
            row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        tables = {
            name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for name in names
        }
    counters = {row["name"]: row["seq"] for row in tables.pop("sqlite_sequence") if row["seq"]}
    return _in_order(tables), counters


def in_postgres(url):
    with psycopg.connect(url, row_factory=psycopg.rows.dict_row) as database:
        found = database.execute("SELECT tablename FROM pg_tables WHERE schemaname='public'")
        names = [row["tablename"] for row in found]
        tables = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names}
        found = database.execute("SELECT * FROM pg_sequences WHERE last_value IS NOT NULL")
        counters = {row["sequencename"].removesuffix("_id_seq"): row["last_value"] for row in found}
    return _in_order(tables), counters


def typed_like(sqlite_tables, postgres_tables):
    """SQLite keeps times and JSON as text."""
    return {
        name: [
            {column: _typed(value, twin[column]) for column, value in row.items()}
            for row, twin in zip(rows, postgres_tables[name], strict=True)
        ]
        for name, rows in sqlite_tables.items()
    }


def _typed(value, twin):
    if isinstance(twin, datetime):
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    if isinstance(twin, date):
        return date.fromisoformat(value)
    return json.loads(value) if isinstance(twin, dict | list) else value


def _in_order(tables):
    def key(row):
        return next(
            row[name]
            for name in ("id", "slug", "session_key", "player_id", "game_id")
            if name in row
        )

    return {name: sorted(rows, key=key) for name, rows in tables.items()}
