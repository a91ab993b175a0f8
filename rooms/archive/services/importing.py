"""Storing games that have been read."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.models import ImportedGame
from rooms.archive.notes import notes_as_json, printable


def store(owner: Player, record: Record) -> ImportedGame:
    """The same record from the same player keeps the link that it has."""
    (game,) = rows_for(owner.pk, [record], timezone.now())
    if game.pk is None:
        game.save()
    return game


def rows_for(owner_id: int, records: Sequence[Record], before: datetime) -> list[ImportedGame]:
    """For each record, the same game if it was imported before then, or else an unsaved row."""
    rows = [unsaved(record, owner_id) for record in records]
    alike = ImportedGame.objects.filter(
        owner=owner_id, moves__in={row.moves for row in rows}, created_at__lte=before
    )
    earlier = defaultdict(list)
    for game in alike.order_by("pk"):
        earlier[game.moves, game.title, game.result].append(game)
    return [
        next(
            (
                game
                for game in earlier[row.moves, row.title, row.result]
                if (game.tags, game.notes) == (row.tags, row.notes)
            ),
            row,
        )
        for row in rows
    ]


def unsaved(record: Record, owner_id: int = 0) -> ImportedGame:
    return ImportedGame(
        owner_id=owner_id,
        moves=" ".join(record.moves),
        title=printable(record.title),
        result=record.result or "",
        tags={name: printable(value) for name, value in record.tags.items()},
        notes=notes_as_json(record.notes),
    )
