"""The few statements on the path of every move, as plain SQL.

Building a query costs the ORM several times what running it does. Rows still become models here,
so the services see no difference.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model

from rooms.accounts.models import Player, User
from rooms.models import Game, Room, Seat

_M = TypeVar("_M", bound=Model)

_FIELDS: dict[type[Model], list[str]] = {
    model: [field.attname for field in model._meta.concrete_fields] for model in (Room, Seat, Game)
} | {Player: ["id", "user_id"], User: ["id", "username"]}


def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{name}"' for name in _FIELDS[model])


_ROOM = f"SELECT {_columns(Room, 'r')} FROM rooms_room r WHERE r.code = %s"
_SEATS_AND_GAME = f"""
    SELECT {_columns(Seat, "s")}, {_columns(Player, "p")}, {_columns(User, "u")},
           {_columns(Game, "g")}
    FROM rooms_seat s
    LEFT JOIN accounts_player p ON p.id = s.player_id
    LEFT JOIN accounts_user u ON u.id = p.user_id
    LEFT JOIN (SELECT * FROM rooms_game WHERE room_id = %s ORDER BY number DESC LIMIT 1) g ON TRUE
    WHERE s.room_id = %s ORDER BY s.number
"""


def read_room(code: str, *, lock: bool) -> Room | None:
    # SQLite has no row locks: its transactions begin by taking the whole database.
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    rows = _fetch(_ROOM + locking, [code])
    return _take(Room, iter(rows[0])) if rows else None


def read_seats_and_game(room: Room) -> tuple[list[Seat], Game | None]:
    """The room's seats, with their players' names, and its latest game."""
    seats, game = [], None
    for row in _fetch(_SEATS_AND_GAME, [room.pk, room.pk]):
        values = iter(row)
        seat, player, user = _take(Seat, values), _take(Player, values), _take(User, values)
        game = game or _take(Game, values)
        assert seat
        if player and user:
            player.user = user
        seat.room, seat.player = room, player
        seats.append(seat)
    if game:
        by_id = {seat.pk: seat for seat in seats}
        game.room, game.blue, game.orange = room, by_id[game.blue_id], by_id[game.orange_id]
    return seats, game


def insert(row: Model, *fields: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_insert_statement(row._meta.db_table, fields), _values(row, fields))


def update(row: Model, *fields: str) -> None:
    with connection.cursor() as cursor:
        statement = _update_statement(row._meta.db_table, fields)
        cursor.execute(statement, [*_values(row, fields), row.pk])


@cache
def _insert_statement(table: str, fields: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({', '.join('%s' for _ in fields)})"


@cache
def _update_statement(table: str, fields: tuple[str, ...]) -> str:
    return f"UPDATE {table} SET {', '.join(f'{name} = %s' for name in fields)} WHERE id = %s"


def _values(row: Model, fields: tuple[str, ...]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    values = [getattr(row, name) for name in fields]
    return [adapt(value) if isinstance(value, datetime) else value for value in values]


def _fetch(query: str, parameters: list[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def _take(model: type[_M], values: Iterator[Any]) -> _M | None:
    """The next model's worth of a row; None where a join found nothing."""
    names = _FIELDS[model]
    own = [
        value.replace(tzinfo=UTC) if type(value) is datetime and not value.tzinfo else value
        for value in islice(values, len(names))
    ]
    return None if own[0] is None else model.from_db(DEFAULT_DB_ALIAS, names, own)
