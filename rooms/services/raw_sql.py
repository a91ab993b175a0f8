"""Reading a room, and the most frequent writes, as plain SQL.

Building a query costs the ORM several times what running it does. Rows still become models here,
so the services see no difference. No field's converter is run, except for dates, and
tests/rooms/test_raw_sql.py fails when a model changes in a way that matters here.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Model
from django.db.models.base import ModelState

from rooms.accounts.models import Player, User
from rooms.common.statements import Row, fetch, marks, padded
from rooms.models import Game, Room, Seat

_M = TypeVar("_M", bound=Model)
_encode = json.JSONEncoder(default=datetime.isoformat).encode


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


class Write(NamedTuple):
    """Those fields of some rows of one model. With `is_new` they are inserted, else updated."""

    rows: Sequence[Model]
    fields: tuple[str, ...]
    is_new: bool = False


def insert(rows: Sequence[Model], *fields: str) -> None:
    write(Write(rows, fields, is_new=True))


def update(rows: Sequence[Model], *fields: str) -> None:
    write(Write(rows, fields))


def write(*writes: Write) -> None:
    """Each must be to a table of its own, since PostgreSQL does them all in one statement."""
    database, wanted = connections[DEFAULT_DB_ALIAS], [each for each in writes if each.rows]
    if wanted and database.vendor == "postgresql":
        _write_as_json(wanted)
        return
    adapt = database.ops.adapt_datetimefield_value
    for rows, fields, is_new in wanted:
        names, meta = fields if is_new else (*fields, "pk"), rows[0]._meta
        values = [[getattr(row, name) for name in names] for row in rows]
        if is_new:
            sql = f"INSERT INTO {meta.db_table} ({_names(fields)}) VALUES ({marks(len(fields))})"
        else:
            changes = ", ".join(f'"{name}" = %s' for name in fields)
            sql = f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s"
        with database.cursor() as cursor:
            cursor.executemany(
                sql, [[adapt(it) if type(it) is datetime else it for it in row] for row in values]
            )


def _write_as_json(writes: Sequence[Write]) -> None:
    """Each table's rows are one value, so the statement recurs whatever their number."""
    parts: list[str] = []
    values: list[object] = []
    for number, (rows, fields, is_new) in enumerate(writes):
        model = type(rows[0])
        names = fields if is_new else (*fields, model._meta.pk.attname)
        keys = [] if is_new else padded(row.pk for row in rows)
        parts.append(f"part{number} AS ({_from_json(model, fields, len(keys))})")
        values += [_encode([{name: getattr(row, name) for name in names} for row in rows]), *keys]
    fetch(f"WITH {', '.join(parts)} SELECT 1", values)


@cache
def _from_json(model: type[Model], fields: tuple[str, ...], keys: int) -> str:
    """With no keys it inserts. Naming them lets the planner see how few rows there are."""
    table, key = model._meta.db_table, model._meta.pk.column
    new = f"json_populate_recordset(NULL::{table}, %s) AS new"
    if not keys:
        return f"INSERT INTO {table} ({_names(fields)}) SELECT {_names(fields)} FROM {new}"
    changes = ", ".join(f'"{name}" = new."{name}"' for name in fields)
    return f"""UPDATE {table} AS old SET {changes} FROM {new}
        WHERE old.{key} = new.{key} AND old.{key} IN ({marks(keys)})"""


def _names(fields: tuple[str, ...]) -> str:
    return ", ".join(f'"{name}"' for name in fields)
