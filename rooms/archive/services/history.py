"""A player's finished games: filing them, listing them and counting their results."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet
from django.utils.translation import gettext

from games.rules import Side
from rooms.accounts.models import Player
from rooms.archive.models import PRACTICE, UNCOUNTED, Entry, Outcome
from rooms.models import Game, Mode, Seat
from rooms.ratings.models import RatingChange
from rooms.services import pictures


@dataclass(frozen=True)
class Row:
    """An entry with all that a list shows of it."""

    entry: Entry
    opponent: Seat
    change: RatingChange | None
    picture: pictures.Picture

    @property
    def result(self) -> str:
        game = self.entry.game
        if game.was_stopped:
            return game.get_ending_display()
        if self.opponent.shared and self.entry.outcome in {Outcome.WON, Outcome.LOST}:
            return gettext("%(name)s won") % {"name": game.get_winner_display()}
        return self.entry.get_outcome_display()


@dataclass(frozen=True)
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost


def file_game(game: Game) -> None:
    """Put a finished game in its players' histories. A game that has been voided is filed anew."""
    Entry.objects.bulk_create(
        _entries_for(game),
        update_conflicts=True,
        unique_fields=["game", "player"],
        update_fields=["mode", "outcome"],
    )


def entries_of(player: Player | None) -> QuerySet[Entry]:
    """The latest first, and only their ids: `rows` fetches the rest for the few that are shown."""
    entries = Entry.objects.filter(player=player) if player else Entry.objects.none()
    return entries.only("pk").order_by("-ended_at", "-pk")


def public_entries_of(player: Player) -> QuerySet[Entry]:
    """Those that a profile lists and counts."""
    return entries_of(player).exclude(mode__in=(Mode.LOCAL, PRACTICE, UNCOUNTED))


def rows(player: Player, entries: Iterable[Entry]) -> list[Row]:
    shown = (
        Entry.objects.filter(pk__in=[entry.pk for entry in entries])
        .select_related("game__room", "game__blue__player__user", "game__orange__player__user")
        .order_by("-ended_at", "-pk")
    )
    changes = RatingChange.objects.filter(game__in=[entry.game_id for entry in shown])
    mine = {change.game_id: change for change in changes if change.player_id == player.pk}
    boards = pictures.of_games([entry.game for entry in shown])
    return [Row(it, _opponent(it), mine.get(it.game_id), boards[it.game_id]) for it in shown]


def tally(player: Player, mode: Mode, opponent: Player | None = None) -> Tally:
    entries = Entry.objects.filter(player=player, mode=mode)
    if opponent:
        entries = entries.filter(opponent=opponent)
    return Tally(**dict(entries.values_list("outcome").annotate(Count("pk"))))


def _opponent(entry: Entry) -> Seat:
    game = entry.game
    return game.orange if game.blue.player_id == entry.player_id else game.blue


def _entries_for(game: Game) -> list[Entry]:
    assert game.ended_at, "only a finished game is filed"
    sides = [Side.BLUE] if game.blue.shared else Side
    return [
        Entry(
            player_id=player_id,
            game=game,
            opponent_id=game.seat(side.other).player_id,
            mode=_mode(game),
            outcome=_outcome(game, side),
            ended_at=game.ended_at,
        )
        for side in sides
        if (player_id := game.seat(side).player_id)
    ]


def _mode(game: Game) -> str:
    if not game.counts:
        return UNCOUNTED
    return PRACTICE if game.is_practice else game.room.mode


def _outcome(game: Game, side: Side) -> Outcome:
    if not game.counts:
        return Outcome.NONE
    if game.winner is None:
        return Outcome.DRAWN
    return Outcome.WON if game.winner == side else Outcome.LOST
