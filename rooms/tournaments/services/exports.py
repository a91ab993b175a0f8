"""A tournament for other programs: its state as JSON, its results as CSV, its games as records."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext

from games.records import Record
from rooms.archive.services import replays
from rooms.tournaments.models import Tournament
from rooms.tournaments.services.table import Board, Table

_MONTHS = "jan|ene|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dic|dez"
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false)$|({_MONTHS})[a-z]*[ .-]*\d+$", re.IGNORECASE)


def state(loaded: Table) -> dict[str, object]:
    # One `reverse` for all the rooms, of which there may be thousands.
    room_path = reverse("room", args=["CODE"])

    def describe(board: Board) -> dict[str, object]:
        return {
            "blue": loaded.names[board.blue],
            "orange": board.orange and loaded.names[board.orange],
            "room": board.room and room_path.replace("CODE", board.room),
            "result": board.result or None,
        }

    return {
        "status": loaded.tournament.status,
        "early_end": loaded.tournament.early_end or None,
        "rounds": [list(map(describe, boards)) for boards in loaded.rounds],
        "standings": [
            {
                "name": place.name,
                "points": place.standing.points,
                "buchholz": place.standing.buchholz,
                "sonneborn_berger": place.standing.sonneborn_berger,
            }
            for place in loaded.places.values()
        ],
    }


def results_csv(loaded: Table) -> str:
    """A round has an opponent, a colour and points. A spreadsheet would read "1-0" as a date."""
    numbers = range(1, len(loaded.rounds) + 1)
    heading = [
        gettext("Place"),
        gettext("Player"),
        gettext("Points"),
        "Buchholz",
        "Sonneborn-Berger",
    ]
    for number in numbers:
        title = gettext("Round %(number)s") % {"number": number}
        parts = gettext("Opponent"), gettext("Colour"), gettext("Points")
        heading += [f"{title}: {part}" for part in parts]
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading)
    for entrant, place in loaded.places.items():
        boards = loaded.boards_of.get(entrant, {})
        games = [cell for number in numbers for cell in _cells(loaded, entrant, boards.get(number))]
        writer.writerow([place.number, _as_text(place.name), *place.standing.merit, *games])
    # Without the mark, Excel does not take the file for UTF-8.
    return "\N{BYTE ORDER MARK}" + file.getvalue()


def records(tournament: Tournament) -> Iterator[Record]:
    """The finished games that have moves, as they were played."""
    seats = ("game__room", "game__blue__player__user", "game__orange__player__user")
    played = tournament.pairings.filter(game__ply__gt=0).exclude(result="").select_related(*seats)
    ordered = played.prefetch_related("game__rating_changes").order_by("round", "board")
    for pairing in ordered.iterator(chunk_size=100):
        assert pairing.game
        record = replays.of_game(pairing.game).record
        tags = {"Event": tournament.name, "Round": str(pairing.round), **record.tags}
        if pairing.result != record.result:
            tags["TournamentResult"] = pairing.result
        yield replace(record, tags=tags)


def _cells(loaded: Table, entrant: int, board: Board | None) -> tuple[object, ...]:
    if board is None:
        return "", "", 0.0
    if (opponent := board.opponent_of(entrant)) is None:
        return f"({gettext('Bye')})", "", board.points_of(entrant)
    colour = gettext("Blue") if entrant == board.blue else gettext("Orange")
    return _as_text(loaded.names[opponent]), colour, board.points_of(entrant)


def _as_text(name: str) -> str:
    """A spreadsheet takes "-Ann" for a formula, and "007" or "May 4" for a number or a date."""
    return f"'{name}" if _NOT_TEXT.match(name) else name
