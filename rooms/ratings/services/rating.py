"""Reading ratings, and rating a game."""

from collections.abc import Iterable
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.rules import Side
from rooms.accounts.models import PendingDeletion, Player
from rooms.common.compiled_query import CompiledQuery
from rooms.models import Game, Seat
from rooms.ratings.models import Rating, RatingChange
from rooms.services import raw_sql
from rooms.services.loading import LoadedRoom
from rooms.services.state import Message

# Each begins with its primary key.
_RATING_FIELDS = tuple(field.attname for field in Rating._meta.concrete_fields)
_CHANGE_FIELDS = tuple(field.attname for field in RatingChange._meta.concrete_fields)


class SeatRating(TypedDict):
    value: int
    provisional: bool
    change: int | None


def rating_of(player: Player) -> float:
    """A guest, and an account with no rated game, have a newcomer's rating."""
    return (Rating.objects.filter(player=player).first() or Rating()).value


def seat_ratings(game: Game | None, seats: Iterable[Seat]) -> dict[int, SeatRating]:
    """The present rating of each account's seat, by seat id, and what `game` did to it."""
    held = {seat.player_id: seat.pk for seat in seats if seat.player_id and not seat.shared}
    ratings = {
        pk: Rating() if value is None else Rating(value=value, games=games, established_until=until)
        for pk, value, games, until in _of_accounts(list(held))
    }
    changes = _changes(game.pk) if game and game.is_over and ratings else ()
    points = {pk: after - before for pk, before, after in changes}
    return {
        held[pk]: SeatRating(
            value=rating.points, provisional=rating.is_provisional, change=points.get(pk)
        )
        for pk, rating in ratings.items()
    }


@CompiledQuery
def _of_accounts(players: Any) -> QuerySet[Player, Any]:
    accounts = Player.objects.filter(pk__in=players, user__isnull=False)
    return accounts.values_list("pk", "rating__value", "rating__games", "rating__established_until")


@CompiledQuery
def _changes(game: Any) -> QuerySet[RatingChange, Any]:
    return RatingChange.objects.filter(game=game).values_list("player", "before", "after")


def add_to_snapshot(loaded: LoadedRoom, snapshot: Message) -> None:
    if loaded.room.rated:
        ratings = seat_ratings(loaded.game, loaded.seats)
        for seat, shown in zip(loaded.seats, snapshot["seats"], strict=True):
            shown["rating"] = ratings.get(seat.pk)


def rate(game: Game) -> None:
    """Move both players' ratings if the finished game counts. Doing it again changes nothing."""
    if not _counts(game):
        return
    with transaction.atomic(savepoint=False):
        ids = [game.seat(side).player_id or 0 for side in Side]
        ratings = _lock_ratings(ids)
        if _changes(game.pk):
            return
        now, changes = game.ended_at or timezone.now(), []
        strengths = [ratings[pk].strength_at(now) for pk in ids]
        for side in Side:
            rating = ratings[ids[side]]
            before = rating.points
            score = 0.5 if game.winner is None else float(game.winner == side)
            rating.count_game(strengths[side].after_playing([(strengths[side.other], score)]), now)
            changes.append(
                RatingChange(
                    game=game, player_id=rating.pk, before=before, after=rating.points, at=now
                )
            )
        raw_sql.write(
            raw_sql.Write(list(ratings.values()), _RATING_FIELDS[1:]),
            raw_sql.Write(changes, _CHANGE_FIELDS[1:], is_new=True),
        )


def _lock_ratings(player_ids: list[int]) -> dict[int, Rating]:
    """In the order of their ids, so that two games never wait for each other's players."""
    if new := sorted(set(player_ids) - {pk for (pk,) in _already_rated(player_ids)}):
        Rating.objects.bulk_create([Rating(player_id=pk) for pk in new], ignore_conflicts=True)
    found = {row[0]: Rating.from_db("default", _RATING_FIELDS, row) for row in _locked(player_ids)}
    # Voiding a player's only game deletes their rating, perhaps just now.
    return found if found.keys() == set(player_ids) else _lock_ratings(player_ids)


@CompiledQuery
def _locked(players: Any) -> QuerySet[Rating, Any]:
    ratings = Rating.objects.filter(player__in=players).order_by("pk").select_for_update()
    return ratings.values_list(*_RATING_FIELDS)


@CompiledQuery
def _already_rated(players: Any) -> QuerySet[Rating, Any]:
    return Rating.objects.filter(player__in=players).values_list("pk")


def refund(game: Game) -> None:
    """Give back what a voided game did to both ratings. Doing it again changes nothing.

    Later games keep the points that they gave. A player with no other game is a newcomer again.
    """
    with transaction.atomic():
        ids = [game.seat(side).player_id or 0 for side in Side]
        ratings = Rating.objects.select_for_update().order_by("pk").in_bulk(ids)
        for change in RatingChange.objects.filter(game=game):
            _take_back(change, ratings.get(change.player_id))


def _take_back(change: RatingChange, rating: Rating | None) -> None:
    """A deleted account has no rating left."""
    history, points = RatingChange.objects.filter(player=change.player_id), change.points
    history.filter(pk__gt=change.pk).update(before=F("before") - points, after=F("after") - points)
    change.delete()
    if rating is None:
        return
    if latest := history.order_by("pk").last():
        rating.take_back_game(points, latest.at)
        rating.save()
    else:
        rating.delete()


def _counts(game: Game) -> bool:
    if not game.is_over or not game.room.rated or not game.counts:
        return False
    return all(_is_accounts(game.seat(side)) for side in Side)


def _is_accounts(seat: Seat) -> bool:
    """A deleted account still loses the games that it leaves unfinished."""
    return bool(seat.username) or PendingDeletion.objects.filter(player=seat.player_id).exists()
