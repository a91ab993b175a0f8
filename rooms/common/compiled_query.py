"""Queries that are built once. Building one costs the ORM several times what running it does."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

_Row = tuple[Any, ...]
_COLLECTIONS = (list, tuple, set, frozenset)


class _Slot(NamedTuple):
    argument: int
    item: int


class CompiledQuery:
    """Decorates a function that returns a `values_list`. Calling it then gives the rows.

    The function is given a placeholder for each argument, to use as the value in a filter. So it
    can neither compute with them nor read the clock. A collection is for an `__in` filter that
    every row must pass: if it is empty there are no rows. No field's converter is run, except for
    dates, so select only numbers, text and dates.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled: dict[tuple[int, ...], tuple[str, tuple[Any, ...]]] = {}

    def __call__(self, *arguments: object) -> list[_Row]:
        database = connections[DEFAULT_DB_ALIAS]
        adapt = database.ops.adapt_datetimefield_value
        values = [_padded(adapt(it) if type(it) is datetime else it) for it in arguments]
        if not all(values):
            return []
        sizes = tuple(map(len, values))
        if sizes not in self._compiled:
            placeholders = [_placeholder(*each) for each in enumerate(sizes)]
            self._compiled[sizes] = self._build(*placeholders).query.sql_with_params()
        sql, slots = self._compiled[sizes]
        filled = [values[it.argument][it.item] if type(it) is _Slot else it for it in slots]
        with database.cursor() as cursor:
            cursor.execute(sql, filled)
            rows: list[_Row] = cursor.fetchall()
        return [_with_zones(row) for row in rows] if database.vendor == "sqlite" else rows


def _padded(argument: object) -> list[object]:
    """Repeating the last value up to a power of two keeps the number of statements small."""
    if not isinstance(argument, _COLLECTIONS):
        return [argument]
    values = list(argument)
    return values + values[-1:] * ((1 << (len(values) - 1).bit_length()) - len(values))


def _placeholder(argument: int, size: int) -> RawSQL:
    return RawSQL(", ".join(["%s"] * size), [_Slot(argument, item) for item in range(size)])


def _with_zones(row: _Row) -> _Row:
    return tuple(it.replace(tzinfo=UTC) if type(it) is datetime else it for it in row)
