"""Master's turns. Only a worker takes one, so Numba is imported no sooner than that."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from queue import Empty, LifoQueue
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from rooms.models import Game, Mode
from rooms.refusals import Refusal
from rooms.services import moves, turns
from rooms.services.table import MASTER

if TYPE_CHECKING:
    from games.engine.master import Master

FLOOR_MS = 100
_idle_engines: LifoQueue["Master"] = LifoQueue()


def take_turn(game_id: int, ply: int) -> None:
    """Answer the position after `ply` moves, unless the game has moved on."""
    owed = Game.objects.filter(pk=game_id, ply=ply, ending="")
    if not owed.update(due_at=turns.master_deadline()):
        return
    game = Game.objects.select_related("room").get(pk=game_id)
    if game.ply != ply:
        return
    record, movetime_ms = game.record(), thinking_time_ms(timezone.now() - game.turn_started_at)
    with _engine() as engine:
        move = engine.search(record, movetime_ms=movetime_ms).move
    try:
        moves.play_move(game.room.code, MASTER, game.number, ply, move)
    except Refusal as refusal:
        if refusal.code not in {"stale", "game_over"}:
            raise


def owed_turns() -> QuerySet[Game]:
    """The games that are waiting for Master's move."""
    return Game.objects.filter(due_at__isnull=False, room__mode=Mode.COMPUTER)


def thinking_time_ms(waited: timedelta) -> int:
    """The full time, shared out when more games are waiting than can be searched at once.

    What the player has waited for the turn to reach a worker comes out of it, up to a tenth.
    """
    rounds = max(1, math.ceil(owed_turns().count() / settings.MASTER_SLOTS))
    full: int = settings.MASTER_THINK_MS
    spent = max(0, min(waited // timedelta(milliseconds=1), full // 10))
    return max(min(FLOOR_MS, full), min(full - spent, full // rounds))


def load_engine() -> None:
    """Load the compiled engine now, so that the first reply is as quick as the rest."""
    with _engine() as engine:
        engine.search([], movetime_ms=1)


@contextmanager
def _engine() -> Iterator["Master"]:
    from games.engine.master import Master

    try:
        engine = _idle_engines.get_nowait()
    except Empty:
        engine = Master()
    yield engine
    _idle_engines.put(engine)
