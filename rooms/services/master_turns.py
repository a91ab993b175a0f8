"""Master's turns. Only a worker takes one, so Numba is imported no sooner than that."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from queue import Empty, LifoQueue
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from rooms.common.fair_queue import FairQueue
from rooms.common.refusals import Refusal
from rooms.models import Game, Opponent, rooms_against
from rooms.services import commands, moves, turns
from rooms.services.actors import System

if TYPE_CHECKING:
    from games.engine.master import Master

FLOOR_MS = 100
# Of a game against Master, whose own seat has no player.
PLAYER = Coalesce("blue__player", "orange__player")
_queue = FairQueue("master")
_idle_engines: LifoQueue["Master"] = LifoQueue()


def take_turns(game_id: int, ply: int) -> None:
    """Woken for one turn, answer it and those whose place is ahead of it.

    Every turn has a task, so stopping there leaves none behind, and keeps the broker's queue short.
    """
    while owed_turns().filter(pk=game_id, ply=ply).exists() and _take_next_turn():
        pass


def owed_turns() -> QuerySet[Game]:
    """The games that are waiting for Master's move."""
    return Game.objects.filter(rooms_against(Opponent.MASTER, "room__"), due_at__isnull=False)


def ask_again() -> None:
    """Send every owed turn's task to a queue that has lost them."""
    for game in owed_turns():
        turns.wake_master(game)


def thinking_time_ms(waited: timedelta, players: int, own_games: int) -> int:
    """The slots are shared among the waiting players, and a player's share among their games.

    What the player has waited for the turn to reach a worker comes out of it, up to a tenth.
    """
    rounds = math.ceil(players * own_games / settings.MASTER_SLOTS)
    full: int = settings.MASTER_THINK_MS
    spent = max(0, min(waited // timedelta(milliseconds=1), full // 10))
    return max(min(FLOOR_MS, full), min(full - spent, full // rounds))


def _take_next_turn() -> bool:
    """False if other workers have every turn that is owed."""
    owed = list(owed_turns().values_list("pk", PLAYER, "turn_started_at", "ply"))
    plies = {pk: ply for pk, _player, _since, ply in owed}
    games = Counter(player for _pk, player, _since, _ply in owed)
    for game_id, player, since in _queue.order(row[:3] for row in owed):
        if _claim(game_id, plies[game_id]):
            movetime_ms = thinking_time_ms(timezone.now() - since, len(games), games[player])
            with _queue.serving(player):
                _answer(game_id, plies[game_id], movetime_ms)
            return True
    return False


def _claim(game_id: int, ply: int) -> bool:
    """It lapses just before the sweep asks again. Two workers on one turn only waste a search."""
    seconds = (turns.master_deadline() - timezone.now()).total_seconds()
    return cache.add(f"thinking:{game_id}:{ply}", True, int(seconds))


def _answer(game_id: int, ply: int, movetime_ms: int) -> None:
    """Answer the position after `ply` moves, unless the game has moved on."""
    if not Game.objects.filter(pk=game_id, ply=ply, ending="").update(
        due_at=turns.master_deadline()
    ):
        return
    game = Game.objects.select_related("room").get(pk=game_id)
    if game.ply != ply:
        return
    with _engine() as engine:
        move = engine.search(game.record(), start=game.room.start, movetime_ms=movetime_ms).move
    try:
        commands.run(moves.play_move, game.room.code, System.MASTER, game.number, ply, move)
    except Refusal as refusal:
        if refusal.code not in {"stale", "game_over"}:
            raise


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
