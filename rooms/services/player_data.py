"""What happens to a player's seats and games when their account changes."""

from contextlib import suppress

from django.db import connection
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.models import Connection, Game, Mode, Opponent, RematchAgreement, Room, rooms_against
from rooms.services import commands, endings, rematch, seating, state
from rooms.services.loading import lock_all

# Players in any further rooms notice the new version at their next heartbeat.
_ROOMS_TOLD_OF_A_MERGE = 5


def hand_over_seats(guest: Player, account: Player) -> None:
    """A room in which the account has the other seat is left alone: nobody plays themselves."""
    if connection.features.has_select_for_update:  # SQLite has locked the whole database.
        held = Room.objects.filter(pk__in=guest.seats.values("room")).order_by("code")
        list(held.select_for_update(no_key=True).values_list("pk"))
    seats = guest.seats.exclude(room__in=account.seats.values("room"))
    # A spectator has no `Connection`, and is most likely in one of the latest games.
    unfinished = seats.filter(Exists(Game.objects.filter(room=OuterRef("room"), ending="")))
    latest = unfinished.order_by("-room").values_list("room__code", flat=True)
    watched = Connection.objects.filter(Exists(seats.filter(room=OuterRef("room"))))
    codes = list(watched.values_list("room__code", flat=True).distinct()[:_ROOMS_TOLD_OF_A_MERGE])
    codes += latest[: _ROOMS_TOLD_OF_A_MERGE - len(codes)]
    others = Room.objects.filter(pk__in=watched.values("room")).exclude(code__in=codes)
    others.update(version=F("version") + 1)
    seats.update(player=account)
    for locked in lock_all(codes, wait=True).values():
        state.publish(locked)


def leave_rooms(player: Player) -> bool:
    """Resign what is unfinished, so that no opponent is left waiting. Finished games stay."""
    # Where a person is waiting comes first.
    people_first = Case(When(rooms_against(Opponent.PERSON), then=0), default=1)
    left = _unsettled_rooms(player).order_by(people_first, "-pk")
    codes = list(left.values_list("code", flat=True)[: deletion.ROOMS_A_BATCH + 1])
    # Every room before any rating, which is the order in which a game's own end locks them.
    for code, locked in lock_all(codes[: deletion.ROOMS_A_BATCH], wait=True).items():
        with suppress(Refusal):  # The game has just ended on time, or the offer is gone.
            if game := locked.game:
                handler = rematch.cancel_rematch if game.is_over else endings.resign
                commands.run(handler, code, player.pk, game.number)
            else:
                commands.run(seating.close_room, code, player.pk)
    return len(codes) > deletion.ROOMS_A_BATCH


def _unsettled_rooms(player: Player) -> QuerySet[Room]:
    """Those with an empty seat, an unfinished game or an open offer of a rematch."""
    is_theirs = Q(pk__in=player.seats.values("room")) | Q(reserved_for=player)
    offers = RematchAgreement.objects.filter(game__room=OuterRef("pk"), next_game=None)
    games = Game.objects.filter(room=OuterRef("pk"))
    is_unsettled = Exists(games.filter(ending="")) | ~Exists(games) | Exists(offers)
    return Room.objects.filter(is_theirs, is_unsettled)


def games_of(player: Player) -> QuerySet[Game]:
    """The oldest first."""
    return (
        Game.objects.filter(room__in=player.seats.values("room"))
        .select_related("room", "blue__player__user", "orange__player__user")
        .order_by("started_at", "pk")
    )


def collect_games(player: Player) -> dict[str, object]:
    return {"games": map(_describe, games_of(player).iterator(chunk_size=100))}


def _describe(game: Game) -> dict[str, object]:
    return {
        "code": game.code,
        "mode": Mode(game.room.mode).value,
        "time_control": game.room.time_control or None,
        "rated": game.room.rated,
        "blue": str(game.blue),
        "orange": str(game.orange),
        "started_at": game.started_at.isoformat(),
        "ended_at": game.ended_at and game.ended_at.isoformat(),
        "winner": state.colour(game.winner),
        "ending": game.ending or None,
        "fen": game.room.start_fen or None,
        "odds": game.room.odds and game.room.odds._asdict(),
        "start_ply": game.start_ply,
        "moves": game.record(),
    }
