"""Statements in plain SQL that run so often that PostgreSQL should plan each only once."""

from collections.abc import Iterable, Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

Row = tuple[Any, ...]


def fetch(sql: str, values: Sequence[Any]) -> list[Row]:
    """The rows of a recurring statement. Adapt dates first; SQLite gives naive ones."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            # Django's own cursor writes the values into the text, so it is never prepared.
            cursor.cursor = psycopg.Cursor(database.connection)
            # psycopg would prepare it anew for each mixture of small and large numbers.
            values = [str(value) if type(value) is int else value for value in values]
        cursor.execute(sql, values)
        rows: list[Row] = cursor.fetchall()
        return rows


def padded(items: Iterable[object]) -> list[object]:
    """For `IN`. Repeating the last up to 4, 16, 64 or a multiple of 128 makes the texts few."""
    values = list(items)
    size = next((it for it in (1, 4, 16, 64) if it >= len(values)), -(-len(values) // 128) * 128)
    return values + values[-1:] * (size - len(values))


def marks(count: int) -> str:
    return ", ".join(["%s"] * count)
