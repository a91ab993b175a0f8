"""What the analysis board opens with. Faults are `Refusal`s."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.notes import notes_as_json, printable
from rooms.archive.services import replays
from rooms.common.refusals import Refusal
from rooms.models import Game
from rooms.review.services.lines import Line
from rooms.services import starts, state


def game_over_days(room_code: str, player: Player | None) -> Game | None:
    """The player's own unfinished game in that room, if it has days for a move."""
    if player is None or "\0" in room_code:
        return None
    games = Game.objects.filter(room__code=room_code, room__seats__player=player, ending="")
    game = games.select_related("room", "blue__player__user", "orange__player__user").first()
    return game if game and game.room.policy.days_a_move else None


def opening(query: Mapping[str, str], own_game: Game | None) -> tuple[Record, tuple[str, ...]]:
    """The record that an address names, and the moves that are to stand on the board."""
    if own_game:
        record = replays.of_game(own_game).record
        return record, record.moves
    if "room" in query:
        sentence = gettext(
            "That game is not going on. Any lines that you tried are under Open or paste."
        )
        raise Refusal("no_game", sentence)
    if "game" not in query:
        line = Line.read(query.get("moves", ""), query.get("fen"))
        fen = starts.fen_of(line.start)
        return Record(line.moves, {"FEN": fen} if fen else {}), line.moves
    replay = None if "\0" in query["game"] else replays.find_replay(query["game"])
    if replay is None:
        raise Refusal("no_game", gettext("There is no finished or imported game at that link."))
    record = replay.record
    return record, Line.read(query.get("moves", ""), record.tags.get("FEN")).moves


def as_json(record: Record) -> dict[str, object]:
    """What js/analysis/tree.js is made from."""
    record = replace(record, tags={name: printable(it) for name, it in record.tags.items()})
    return {
        "start": state.describe_start(record.start),
        "tags": {name: value for name, value in record.tags.items() if name != "FEN"},
        "title": printable(record.title),
        "result": record.result,
        "players": record.players,
        "moves": record.moves,
        "notes": notes_as_json(record.notes),
    }
