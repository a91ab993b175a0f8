"""Inserts many rows quickly."""

from collections import defaultdict
from typing import Any

from django.db import connection
from django.db.models import Model


class Rows:
    """Rows on their way into the database. Model instances would take minutes at this size."""

    def __init__(self) -> None:
        self._waiting: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)

    def add(self, model: type[Model], **columns: object) -> None:
        self._waiting[model].append(columns)

    def flush(self) -> None:
        for model, rows in self._waiting.items():
            defaults = {
                field.attname: field.get_db_prep_save(field.get_default(), connection)
                for field in model._meta.concrete_fields
                if field.attname not in rows[0] and not field.primary_key
            }
            columns = [connection.ops.quote_name(name) for name in (*rows[0], *defaults)]
            gaps = ", ".join(["%s"] * len(columns))
            sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({gaps})"
            with connection.cursor() as cursor:
                cursor.executemany(sql, [(*row.values(), *defaults.values()) for row in rows])
        self._waiting.clear()
