"""All of a player's games as records."""

from collections.abc import Iterator

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.services import replays
from rooms.services.player_data import games_of


def records_of(player: Player) -> Iterator[Record]:
    """Those that have moves, the oldest first: the played ones, and then the imported."""
    played = games_of(player).filter(ply__gt=0).prefetch_related("rating_changes")
    for game in played.iterator(chunk_size=100):
        yield replays.of_game(game).record
    for imported in player.imported_games.exclude(moves="").order_by("pk").iterator(chunk_size=20):
        yield imported.record
