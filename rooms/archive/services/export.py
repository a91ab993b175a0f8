"""All of a player's games as records."""

from collections.abc import Iterator

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.services import replays
from rooms.models import Game


def records_of(player: Player) -> Iterator[Record]:
    """Those that have moves, the oldest first: the played ones, and then the imported."""
    played = (
        Game.objects.filter(room__in=player.seats.values("room"), ply__gt=0)
        .select_related("room", "blue__player__user", "orange__player__user")
        .prefetch_related("rating_changes")
        .order_by("started_at", "pk")
    )
    for game in played.iterator(chunk_size=100):
        yield replays.of_game(game).record
    for imported in player.imported_games.exclude(moves="").order_by("pk").iterator(chunk_size=20):
        yield imported.record
