"""The games that a player should be called back to from any other page."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.rules import Side
from rooms.common.compiled_query import CompiledQuery
from rooms.models import Game, Opponent, rooms_against, rooms_where
from rooms.services import clocks, loading
from rooms.services.actors import side_of

# A game with no running clock counts as being played for this long after its last move or offer.
LATELY = timedelta(minutes=10)
NEARLY_OUT = timedelta(hours=1)
_MOST = 10
_ROOMS_AT_ONCE = 500
_MS = timedelta(milliseconds=1)


def find(player_ids: Collection[int], most: int | None = None) -> dict[int, list[Game]]:
    """Each player's games that may be running, for `describe`.

    A player who has more than `most` is left out, and their games are not read.
    """
    now = timezone.now()
    found = _candidates(set(player_ids), now + NEARLY_OUT, now - LATELY)
    counts = Counter(row[0] for row in found)
    games: dict[int, list[Game]] = {pk: [] for pk in player_ids if not most or counts[pk] <= most}
    found = [row for row in found if row[0] in games]
    codes = list({code for _player, code, _game, _ending in found})
    latest = {
        loaded.room.code: loaded.game
        for start in range(0, len(codes), _ROOMS_AT_ONCE)
        for loaded in loading.load_all(codes[start : start + _ROOMS_AT_ONCE])
        if loaded
    }
    for player_id, code, game_id, ending in found:
        # One that has ended since the first query has had no offer of a rematch.
        if (game := latest.get(code)) and (not game.is_over or (ending and game.pk == game_id)):
            games[player_id].append(game)
    return games


def describe(games: list[Game], player_id: int) -> list[dict[str, object]]:
    """Those that are running, the most urgent first."""
    now = timezone.now()
    sides = [(game, side_of(game, player_id)) for game in games]
    running = [(game, side) for game, side in sides if game.is_over or _is_running(game, side, now)]
    running.sort(key=lambda each: _urgency(each[0], each[1], now))
    return [
        {
            "room": game.room.code,
            "url": game.room.get_absolute_url(),
            "name": game.seat(side.other).shown_name,
            **_status(game, side, now),
        }
        for game, side in running[:_MOST]
    ]


def after_turn(game: Game, side: Side) -> dict[str, object] | None:
    """What a start, a move or the end has changed, with no query. None if it is not listed."""
    now = timezone.now()
    return _status(game, side, now) if not game.is_over and _is_running(game, side, now) else None


@CompiledQuery
def _candidates(players: Any, soon: Any, lately: Any) -> QuerySet[Game, Any]:
    games = Game.objects.annotate(player=F("room__seats__player")).filter(
        rooms_against(Opponent.PERSON, "room__"),
        _unfinished(soon) | _rematch_offered(lately),
        player__in=players,
    )
    return games.values_list("player", "room__code", "pk", "ending")


def _unfinished(soon: datetime) -> Q:
    """It spares reading the slow games that are only waiting, of which there may be many."""
    is_slow = rooms_where(lambda policy: policy.days_a_move, "room__")
    may_press = Q(due_at__lt=soon) | Q(draw_offer__isnull=False)
    return Q(ending="") & (~is_slow | may_press)


def _rematch_offered(lately: datetime) -> Q:
    """An offer that can lapse has its sender waiting for the answer, however old it is."""
    is_fresh = Q(rematch__offered_at__gt=lately) | Q(rematch__can_lapse=True)
    return Q(is_fresh, rematch__next_game=None) & ~Q(rematch__offered_by__player=F("player"))


def _is_running(game: Game, side: Side, now: datetime) -> bool:
    if _is_live(game) or _offer(game, side):
        return True
    is_to_move = side is game.turn
    if is_to_move and game.due_at and game.due_at < now + NEARLY_OUT:
        return True
    if game.room.policy.days_a_move:
        return False
    opponent_waits = is_to_move and game.seat(side.other).is_looking
    return opponent_waits or game.turn_started_at > now - LATELY


def _is_live(game: Game) -> bool:
    """Whether seconds count: a live clock is running, or a first move is due at once."""
    policy = game.room.policy
    is_timed = bool(policy.clock) and (clocks.is_running(game) or policy.starts_at_once)
    return is_timed and not game.is_over


def _is_to_move(game: Game, side: Side) -> bool:
    return not game.is_over and side is game.turn


def _offer(game: Game, side: Side) -> str | None:
    if game.is_over:
        return "rematch"
    return "draw" if game.draw_offer == side.other else None


def _urgency(game: Game, side: Side, now: datetime) -> tuple[bool, bool, bool, timedelta]:
    left = game.due_at - now if game.due_at else timedelta.max
    return not _is_live(game), not _is_to_move(game, side), not _offer(game, side), left


def _status(game: Game, side: Side, now: datetime) -> dict[str, object]:
    return {
        "yours": _is_to_move(game, side),
        "live": _is_live(game),
        "first_move": game.ply < 2 and not game.is_over,
        "left_ms": game.due_at and max(0, (game.due_at - now) // _MS),
        "offer": _offer(game, side),
    }
