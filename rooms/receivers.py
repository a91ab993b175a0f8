"""What happens to a player's seats and games when their account changes."""

from typing import Any

from django.dispatch import receiver

from rooms import broadcast
from rooms.accounts import signals
from rooms.accounts.models import Player
from rooms.models import Game, Mode, RematchAgreement, Room
from rooms.services import endings, rematch, seating, state, turns
from rooms.services.table import lock_all, locked


@receiver(signals.guest_merging)
def hand_over_seats(guest: Player, account: Player, **signal: Any) -> None:
    """A room in which the account has the other seat is left alone: nobody plays themselves."""
    for code in _room_codes(guest):
        with locked(code) as table:
            if table.seats_of(account.pk):
                continue
            for seat in table.seats_of(guest.pk):
                seat.player = account
                seat.save(update_fields=["player"])
            if not (table.game and table.game.is_over) or table.room.connections.exists():
                state.publish(table)
    broadcast.hang_up(broadcast.player_group(guest.pk))


@receiver(signals.player_leaving)
def leave_every_room(player: Player, **signal: Any) -> None:
    """Resign what is unfinished, so that no opponent is left waiting. Finished games stay."""
    reserved = player.reserved_rooms.values_list("code", flat=True)
    codes = sorted({*_room_codes(player), *reserved})
    # Every room before any rating, which is the order in which a game's own end locks them.
    lock_all(codes, wait=True)
    for code in codes:
        with locked(code) as table:
            turns.drop_flag(table)
            if table.game is None:
                seating.close_room(code, player)
            elif not table.game.is_over:
                endings.resign(code, player.pk, table.game.number)
            elif RematchAgreement.objects.filter(game=table.game).exists():
                rematch.cancel_rematch(code, player.pk, table.game.number)
    broadcast.hang_up(broadcast.player_group(player.pk))


@receiver(signals.collecting_data)
def collect_games(player: Player, **signal: Any) -> dict[str, object]:
    games = (
        Game.objects.filter(room__in=Room.objects.filter(seats__player=player))
        .select_related("room", "blue__player__user", "orange__player__user")
        .prefetch_related("moves")
        .order_by("started_at")
    )
    return {"games": [_describe(game) for game in games.iterator(chunk_size=200)]}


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
        "start_ply": game.start_ply,
        "moves": [move.notation for move in sorted(game.moves.all(), key=lambda move: move.ply)],
    }


def _room_codes(player: Player) -> list[str]:
    """In a fixed order, so that two transactions never wait for each other's rooms."""
    return sorted(set(player.seats.values_list("room__code", flat=True)))
