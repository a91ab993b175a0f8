"""A player's way up the ladder of odds."""

from django.db import transaction

from games.ladder import RUNGS, Rung
from rooms.accounts.locks import lock_players
from rooms.accounts.models import Player
from rooms.models import Game, Odds, Opponent, Origin, Room
from rooms.practice.models import Progress
from rooms.services import seating, starts


def odds_of(rung: Rung) -> Odds:
    return Odds(rung.master_walls, rung.head_start)


def rung_of(game: Game) -> Rung | None:
    """An ordinary game against Master is the last rung, wherever it was begun."""
    room = game.room
    if room.policy.opponent is not Opponent.MASTER or (game.is_practice and not room.odds):
        return None
    return next((rung for rung in RUNGS if odds_of(rung) == Odds.at(room.start)), None)


def next_rung(progress: Progress) -> Rung:
    """At the top, the last one again."""
    return RUNGS[min(progress.rung, len(RUNGS) - 1)]


def count_win(game: Game) -> None:
    if game.winner is None or (rung := rung_of(game)) is None:
        return
    if player_id := (game.blue, game.orange)[game.winner].player_id:
        Progress.objects.get_or_create(player_id=player_id)
        Progress.objects.filter(player=player_id, rung__lt=rung.number).update(rung=rung.number)


def unfinished_room(player: Player, rung: Rung) -> Room | None:
    rooms = Room.objects.filter(origin=Origin.LADDER, start_fen=starts.fen_of(rung.start))
    return rooms.filter(seats__player=player, games__ending="").order_by("-pk").first()


@transaction.atomic
def room_for(player: Player, rung: Rung) -> Room:
    """The game that is under way on that rung, or a new one."""
    lock_players(player.pk)
    return unfinished_room(player, rung) or seating.open_computer_room(
        player, start=rung.start, origin=Origin.LADDER
    )
