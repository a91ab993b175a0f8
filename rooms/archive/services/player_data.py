"""A player's history and imported games: handed over, deleted and downloaded."""

from games.records import write_record
from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.archive.models import Entry, ImportBatch
from rooms.models import Game


def hand_over_games(guest: Player, account: Player) -> None:
    """After the seats have changed hands. Games stay the guest's where it has kept its seat."""
    moved = Entry.objects.exclude(game__in=Game.objects.filter(room__seats__player=guest))
    moved.filter(player=guest).update(player=account)
    moved.filter(opponent=guest).update(opponent=account)
    # First, because a batch that is being saved holds its row until its games are there.
    ImportBatch.objects.filter(owner=guest).update(owner=account)
    guest.imported_games.update(owner=account)


def delete_imported_games(player: Player) -> bool:
    has_more = deletion.delete_some(ImportBatch.objects.filter(owner=player))
    return deletion.delete_some(player.imported_games.all()) or has_more


def collect_imported_games(player: Player) -> dict[str, object]:
    return {
        "imported_games": (
            {
                "code": game.code,
                "imported_at": game.created_at.isoformat(),
                "record": write_record(game.record),
            }
            for game in player.imported_games.order_by("pk").iterator(chunk_size=20)
        )
    }
