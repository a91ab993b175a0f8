"""The few statements on the path of every move, as plain SQL.

Building a query costs the ORM several times what running it does. Rows still become models here,
so the services see no difference. No field's converter is run, except for dates, and
tests/rooms/test_raw_sql.py fails when a model changes in a way that matters here.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model
from django.db.models.base import ModelState

from rooms.accounts.models import Player, User
from rooms.common.statements import Row, fetch, marks, padded
from rooms.models import Game, Room, Seat

_M = TypeVar("_M", bound=Model)
# A statement, and the values for each time that it is run.
Write = tuple[str, list[list[Any]]]


class _Columns(Generic[_M]):
    """A model's stretch of a row. Fields that are left out load if they are ever read."""

    def __init__(self, model: type[_M], alias: str, start: int, *only: str) -> None:
        fields = [f for f in model._meta.concrete_fields if f.attname in only or not only]
        self._model, self._start, self.end = model, start, start + len(fields)
        self._names = [field.attname for field in fields]
        self._times = [field.attname for field in fields if isinstance(field, DateTimeField)]
        self.sql = ", ".join(f'{alias}."{name}"' for name in self._names)

    def take(self, row: Row, **related: Model | None) -> _M:
        """As unpickling does it: `Model.from_db` sets each field through its descriptor."""
        instance = self._model.__new__(self._model)
        values = vars(instance)
        values.update(zip(self._names, row[self._start : self.end], strict=True))
        for name in self._times:
            if values[name] and not values[name].tzinfo:  # SQLite's are naive
                values[name] = values[name].replace(tzinfo=UTC)
        state = instance._state = ModelState()
        vars(state).update(db=DEFAULT_DB_ALIAS, adding=False, fields_cache=related)
        return instance

    def is_in(self, row: Row) -> bool:
        return row[self._start] is not None


_ROOM = _Columns(Room, "r", 0)
_SEAT = _Columns(Seat, "s", 0)
_PLAYER = _Columns(Player, "p", _SEAT.end, "id", "user_id", "nickname")
_USER = _Columns(User, "u", _PLAYER.end, "id", "username")
_GAME = _Columns(Game, "g", _USER.end)
_SEATS_AND_GAMES = f"""
    SELECT {_SEAT.sql}, {_PLAYER.sql}, {_USER.sql}, {_GAME.sql}, s.room_id
    FROM rooms_seat s
    LEFT JOIN accounts_player p ON p.id = s.player_id
    LEFT JOIN accounts_user u ON u.id = p.user_id
    LEFT JOIN rooms_game g ON g.id = CASE WHEN s.number = 1 THEN
        (SELECT id FROM rooms_game WHERE room_id = s.room_id ORDER BY number DESC LIMIT 1) END
    WHERE s.room_id IN ({{}}) ORDER BY s.number
"""


def read_rooms(codes: Sequence[str], lock: str = "") -> list[tuple[Room, list[Seat], Game | None]]:
    """Each room with its seats, their players' names, and its latest game.

    The rest is read after the room, so it is never older than the room's version or its lock.
    SQLite has no row locks: its transactions begin by taking the whole database.
    """
    if not codes:
        return []
    lock = lock if connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    wanted = padded(codes)
    query = f"SELECT {_ROOM.sql} FROM rooms_room r WHERE r.code IN ({marks(len(wanted))}) {lock}"
    rooms = {row[0]: _ROOM.take(row) for row in fetch(query, wanted)}
    if not rooms:
        return []
    wanted = padded(rooms)
    rows = fetch(_SEATS_AND_GAMES.format(marks(len(wanted))), wanted)
    seats: dict[int, list[Seat]] = {}
    games: dict[int, Game] = {}
    for row in rows:
        room = rooms[row[-1]]
        user = _USER.take(row) if _USER.is_in(row) else None
        player = _PLAYER.take(row, user=user) if _PLAYER.is_in(row) else None
        pair = seats.setdefault(row[-1], [])
        pair.append(_SEAT.take(row, room=room, player=player))
        if _GAME.is_in(row):
            game = games[row[-1]] = _GAME.take(row, room=room)
            blue, orange = pair if pair[0].pk == game.blue_id else reversed(pair)
            game._state.fields_cache.update(blue=blue, orange=orange)
    return [(rooms[pk], pair, games.get(pk)) for pk, pair in seats.items()]


def insert(rows: Sequence[Model], *fields: str) -> None:
    if rows:
        write(inserting(rows, *fields))


def update(rows: Sequence[Model], *fields: str) -> None:
    if rows:
        write(updating(rows, *fields))


def write(*writes: Write) -> None:
    """PostgreSQL is sent them all in one message."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            flat = [value for _sql, values in writes for row in values for value in row]
            cursor.execute(";".join(sql for sql, _values in writes), flat)
        else:
            for sql, values in writes:
                cursor.executemany(sql, values)


def inserting(rows: Sequence[Model], *fields: str) -> Write:
    tuples = ", ".join([f"({marks(len(fields))})"] * len(rows))
    names = ", ".join(f'"{name}"' for name in fields)
    flat = [value for row in _values(rows, fields) for value in row]
    return f"INSERT INTO {rows[0]._meta.db_table} ({names}) VALUES {tuples}", [flat]


def updating(rows: Sequence[Model], *fields: str) -> Write:
    model = type(rows[0])
    # On PostgreSQL each row of `executemany` is a statement.
    count = len(rows) if connections[DEFAULT_DB_ALIAS].vendor == "postgresql" else 1
    return _update_statement(model, fields, count), _values(rows, (*fields, "pk"))


@cache
def _update_statement(model: type[Model], fields: tuple[str, ...], count: int) -> str:
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    key = meta.pk.column
    if count == 1:
        changes = ", ".join(f"{name} = %s" for name in fields)
        return f"UPDATE {meta.db_table} SET {changes} WHERE {key} = %s"
    types = {field.name: field.cast_db_type(database) for field in meta.concrete_fields}
    changes = ", ".join(f"{name} = new.{name}::{types[name]}" for name in fields)
    values = ", ".join([f"({marks(len(fields) + 1)})"] * count)
    return f"""UPDATE {meta.db_table} AS old SET {changes}
        FROM (VALUES {values}) AS new ({", ".join(fields)}, {key}) WHERE old.{key} = new.{key}"""


def _values(rows: Sequence[Model], fields: tuple[str, ...]) -> list[list[Any]]:
    adapt, read = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value, attrgetter(*fields)
    return [[adapt(v) if type(v) is datetime else v for v in read(row)] for row in rows]
