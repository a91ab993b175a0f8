"""What clients are told about a room. docs/developing/protocol.md describes each field."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.rules import Position, Side, square_name
from rooms.accounts.models import PendingDeletion, Player
from rooms.common.compiled_query import CompiledQuery
from rooms.models import DRAWS, Game, Move, Opponent, Seat
from rooms.services import clocks, master_status, offers, raw_sql, steps
from rooms.services.loading import LoadedRoom, LockedRoom

Message = dict[str, Any]
_COLOURS = ("blue", "orange")


def publish(locked: LockedRoom) -> None:
    """Tell the room of a change, once it is committed. Call it once, at the end of the change."""
    locked.room.version += 1
    raw_sql.update([locked.room], "version")
    steps.room_changed.run(locked.room.code, snapshot(locked))


def publish_move(move: Move) -> None:
    """For a move that does not end the game. The message is as short however long the game."""
    room, turn = move.game.room, _turn(move.game)
    message = {"type": "move", "version": room.version, "move": move.notation, "game": turn}
    steps.room_changed.run(room.code, message)


def snapshot(loaded: LoadedRoom) -> Message:
    room, game, score = loaded.room, loaded.game, _score(loaded)
    # Clients are promised a number, even in a room that cannot be abandoned.
    abandon_after = room.policy.abandon_after or timedelta(seconds=settings.ABANDON_SECONDS)
    can_rematch = game and game.is_over and room.policy.opponent is Opponent.PERSON
    deleted = deleted_players(loaded.seats) if can_rematch else set()
    message = {
        "type": "snapshot",
        "version": room.version,
        "room": {
            "mode": room.mode,
            "time_control": room.time_control or None,
            "days_a_move": room.policy.days_a_move,
            "rated": room.rated,
            "abandon_ms": abandon_after // timedelta(milliseconds=1),
            "start": describe_start(room.start),
            "odds": room.odds and room.odds._asdict(),
            "tournament": room.policy.in_tournament,
        },
        "seats": [_seat(seat, score[seat.pk], seat.player_id in deleted) for seat in loaded.seats],
        "game": game and _game(game),
    }
    for add_part in steps.snapshot_parts:
        add_part(loaded, message)
    return message


def deleted_players(seats: Iterable[Seat]) -> set[int]:
    """The ids of those seats' players whose account is deleted, or is being deleted."""
    return {pk for (pk,) in _deleted_among({seat.player_id for seat in seats})}


@CompiledQuery
def _deleted_among(players: Any) -> QuerySet[Player, Any]:
    is_nobodys = Q(user=None, token_hash=None, merged_into=None)
    is_going = Exists(PendingDeletion.objects.filter(player=OuterRef("pk")))
    return Player.objects.filter(is_nobodys | is_going, pk__in=players).values_list("pk")


def colour(side: int | None) -> str | None:
    return None if side is None else _COLOURS[side]


def describe_start(start: Position | None) -> Message | None:
    """All that a board needs to draw a set position. None is the usual start."""
    if start is None:
        return None
    return {
        "fen": start.fen,
        "pawns": dict(zip(_COLOURS, map(square_name, start.pawns), strict=True)),
        "walls": start.walls,
        "walls_left": dict(zip(_COLOURS, start.walls_left, strict=True)),
        "turn": colour(start.turn),
    }


def legal_moves(position: Position, *, is_over: bool) -> Message:
    """All that a board needs to know of the rules."""
    can_wall = not is_over and position.walls_left[position.turn] > 0
    return {
        "pawn_moves": [] if is_over else position.pawn_moves(),
        "illegal_walls": position.illegal_walls() if can_wall else None,
    }


def _ms_since(moment: datetime) -> int:
    return max(0, int((timezone.now() - moment).total_seconds() * 1000))


def _seat(seat: Seat, half_points: int, is_deleted: bool) -> Message:
    return {
        "username": seat.username,
        "nickname": seat.nickname,
        "deleted": is_deleted,
        "master": seat.is_master,
        "portrait": seat.portrait,
        "away_ms": seat.left_at and _ms_since(seat.left_at),
        "score": half_points / 2,
        "rating": None,
    }


def _score(loaded: LoadedRoom) -> Counter[int]:
    """Half points by seat id."""
    score: Counter[int] = Counter()
    if not loaded.game or (loaded.game.number == 1 and not loaded.game.is_over):
        return score
    for blue, orange, winner in _results(loaded.room.pk):
        score.update((blue, orange) if winner is None else [(blue, orange)[winner]] * 2)
    return score


@CompiledQuery
def _results(room: Any) -> QuerySet[Game, Any]:
    decided = Game.objects.filter(Q(winner__isnull=False) | Q(ending__in=DRAWS), room=room)
    return decided.values_list("blue", "orange", "winner")


def _game(game: Game) -> Message:
    return {
        **_turn(game),
        "code": game.code,
        "seats": {"blue": game.blue.number, "orange": game.orange.number},
        "moves": game.record(),
        "winner": colour(game.winner),
        "ending": game.ending or None,
        "practice": game.is_practice,
        "times_given": game.times_given,
        "rematch_offer": _rematch_offer(game) if game.is_over else None,
    }


def _rematch_offer(game: Game) -> int | None:
    offer = offers.of_game(game)
    return offer.offered_by.number if offer else None


def _turn(game: Game) -> Message:
    """The part of a game that every move changes."""
    position, has_master = game.position, game.room.policy.opponent is Opponent.MASTER
    return {
        "number": game.number,
        "ply": game.ply,
        "turn": colour(game.turn),
        "turn_ms": _ms_since(game.turn_started_at),
        "walls_left": dict(zip(_COLOURS, position.walls_left, strict=True)),
        **legal_moves(position, is_over=game.is_over),
        "draw_offer": colour(game.draw_offer),
        "clock": _clock(game),
        "begun": game.has_begun,
        "abort_ms": _abort_ms(game),
        "master_status": master_status.current() if has_master else None,
    }


def _abort_ms(game: Game) -> int | None:
    """How long until a game that has not begun is called off, or forfeited."""
    if game.has_begun or (deadline := clocks.deadline(game)) is None:
        return None
    return max(0, (deadline - timezone.now()) // timedelta(milliseconds=1))


def _clock(game: Game) -> Message | None:
    if game.blue_ms is None:
        return None
    now = timezone.now()
    return {
        "blue": clocks.remaining_ms(game, Side.BLUE, now),
        "orange": clocks.remaining_ms(game, Side.ORANGE, now),
        "running": clocks.is_running(game),
    }
