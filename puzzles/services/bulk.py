"""Statements that write any number of rows at once.

`bulk_create` and `delete` prepare each row in Python inside their transaction, and on SQLite every
move waits for that. Here the rows are one JSON parameter, made before the transaction opens.
"""

import json
from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.models.expressions import RawSQL

_COLUMN_TYPES = {
    **dict.fromkeys(("number", "level", "place"), "integer"),
    "teams": "jsonb",
    "daily_only": "boolean",
}


class Rows:
    """A table for SQL to select from, under the name `given`."""

    def __init__(self, columns: list[str], rows: Iterable[Iterable[Any]]) -> None:
        # Row by row, because one long call would keep the GIL from other threads.
        encoded = [json.dumps(list(row), ensure_ascii=False) for row in rows]
        self.json = f"[{','.join(encoded)}]"
        if connection.vendor == "sqlite":
            table = "json_each(%s)"
            cells = [f"json_extract(value, '$[{n}]') AS {name}" for n, name in enumerate(columns)]
        else:
            table = "jsonb_array_elements(%s::jsonb)"
            cells = [
                f"(value ->> {n})::{_COLUMN_TYPES.get(name, 'text')} AS {name}"
                for n, name in enumerate(columns)
            ]
        self.sql = f"(SELECT {', '.join(cells)} FROM {table}) AS given"

    def column(self, name: str) -> RawSQL:
        """For an `__in` lookup."""
        return RawSQL(f"SELECT given.{name} FROM {self.sql}", [self.json])


def id_list(values: list[int]) -> RawSQL:
    """For an `__in` lookup of any length, at the cost of one parameter."""
    sqlite = "SELECT value FROM json_each(%s)"
    postgres = "SELECT value::bigint FROM jsonb_array_elements(%s::jsonb)"
    return RawSQL(sqlite if connection.vendor == "sqlite" else postgres, [json.dumps(values)])


def ids(objects: Iterable[models.Model]) -> RawSQL:
    return id_list([it.pk for it in objects])


def as_json(text: str) -> str:
    """SQL that gives JSON text, as the value for a JSON column."""
    return text if connection.vendor == "sqlite" else f"({text})::jsonb"


def insert(row: models.Model, selected: dict[str, str], rows: Rows, rest: str = "") -> None:
    """Insert a copy of `row` for each of `rows`, with the `selected` columns taken from SQL.

    `rest` follows the FROM clause: joins, a condition, and what to do on a conflict.
    """
    fields = [it for it in row._meta.fields if not it.primary_key and it.column not in selected]
    values = [it.get_db_prep_save(it.pre_save(row, True), connection) for it in fields]
    names = map(connection.ops.quote_name, [*selected, *(str(it.column) for it in fields)])
    cells = [*selected.values(), *["%s"] * len(fields)]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {row._meta.db_table} ({', '.join(names)}) "
            f"SELECT {', '.join(cells)} FROM {rows.sql} {rest}",
            [*values, rows.json],
        )


def delete(rows: models.QuerySet[Any]) -> None:
    """One DELETE, with no cascade: the caller deletes whatever refers to these rows."""
    rows._raw_delete(rows.db)


def delete_cascading(rows: models.QuerySet[Any]) -> None:
    """Follow the models' CASCADE without loading a row. Any other `on_delete` is the caller's."""
    for field in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(field, models.ManyToOneRel) and field.on_delete is models.CASCADE:
            referring = field.field.model._default_manager
            delete_cascading(referring.filter(**{f"{field.field.name}__in": rows}))
    delete(rows)
