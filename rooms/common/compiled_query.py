"""Queries that are built once. Building one costs the ORM several times what running it does."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from psycopg.sql import quote

from rooms.common.statements import Row, fetch, marks, padded

_Statement = tuple[str, Sequence[Any]]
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
        self._compiled: dict[tuple[int, ...], _Statement] = {}

    def __call__(self, *arguments: object) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        adapt = database.ops.adapt_datetimefield_value
        values = [
            padded(it)
            if isinstance(it, _COLLECTIONS)
            else [adapt(it) if type(it) is datetime else it]
            for it in arguments
        ]
        if not all(values):
            return []
        sizes = tuple(map(len, values))
        if sizes not in self._compiled:
            self._compiled[sizes] = self._compile(sizes)
        sql, slots = self._compiled[sizes]
        rows = fetch(sql, [values[it[0]][it[1]] if type(it) is _Slot else it for it in slots])
        return [_with_zones(row) for row in rows] if database.vendor == "sqlite" else rows

    def _compile(self, sizes: tuple[int, ...]) -> _Statement:
        placeholders = [_placeholder(*each) for each in enumerate(sizes)]
        sql, slots = self._build(*placeholders).query.sql_with_params()
        is_planned_once = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
        return _with_constants(sql, slots) if is_planned_once else (sql, slots)


def _with_constants(sql: str, slots: Sequence[Any]) -> _Statement:
    """A plan that is made for any values can use no partial index, so these go into the text."""
    texts = ("%s" if type(it) is _Slot else quote(it).replace("%", "%%") for it in slots)
    sql = re.sub("%[%s]", lambda mark: next(texts) if mark[0] == "%s" else mark[0], sql)
    return sql, [it for it in slots if type(it) is _Slot]


def _placeholder(argument: int, size: int) -> RawSQL:
    return RawSQL(marks(size), [_Slot(argument, item) for item in range(size)])


def _with_zones(row: Row) -> Row:
    return tuple(it.replace(tzinfo=UTC) if type(it) is datetime else it for it in row)
