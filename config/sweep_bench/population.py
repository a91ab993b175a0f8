"""Fills an empty database with guests' open slow games, each with its notice and reminder."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from config.page_bench.rows import Rows
from games.rules import Position
from rooms.accounts.models import Player
from rooms.models import Game, Mode, Room, Seat
from rooms.notices.models import Kind, Notice, Reminder
from rooms.notices.services import inbox
from rooms.services import clocks

_BATCH = 2000
_GAMES_A_PLAYER = 4
# Old enough for the expiry sweep to ask about every room and guest.
_AGE = timedelta(days=100)
_BOARD = Game(position=Position.after(["e2", "e8"])).board  # type: ignore[misc]


@transaction.atomic
def fill(games: int) -> None:
    rng, rows = random.Random(1), Rows()
    players = range(1, 3 + 2 * games // _GAMES_A_PLAYER)
    for pk in players:
        rows.add(Player, id=pk, token_hash=f"{pk:064x}", created_at=_in(-_AGE))
    for pk in range(1, games + 1):
        _add_game(rows, pk, rng.sample(players, 2), rng.choice((1, 3, 7)))
        if pk % _BATCH == 0 or pk == games:
            rows.flush()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _add_game(rows: Rows, pk: int, players: list[int], days: int) -> None:
    """Both players are away, and Blue has been told to move."""
    now, code = _in(timedelta()), f"{pk:016x}"
    rows.add(
        Room,
        id=pk,
        code=code,
        mode=Mode.ONLINE.value,
        time_control=f"{days}d",
        created_at=_in(-_AGE),
    )
    for number, portrait in enumerate(("ronaldo", "messi")):
        seat = {"id": 2 * pk + number, "number": number, "portrait": portrait, "left_at": now}
        rows.add(Seat, room_id=pk, player_id=players[number], **seat)
    game = {"id": pk, "code": code, "room_id": pk, "blue_id": 2 * pk, "orange_id": 2 * pk + 1}
    game |= dict.fromkeys(("blue_ms", "orange_ms"), days * clocks.DAY_MS)
    rows.add(Game, **game, ply=2, board=_BOARD, due_at=_in(timedelta(days)))
    notice = {"kind": Kind.YOUR_MOVE.value, "cause": f"turn:{pk}:2", "expires_at": _in(inbox.LIFE)}
    rows.add(Notice, player_id=players[0], room_id=pk, **notice)
    rows.add(Reminder, game_id=pk, ply=2, check_at=_in(timedelta(hours=4)), away_since=now)


def _in(wait: timedelta) -> object:
    return connection.ops.adapt_datetimefield_value(timezone.now() + wait)
