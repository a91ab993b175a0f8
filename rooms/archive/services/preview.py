"""What an import would give, before anything is saved."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.records import Convention
from rooms.archive.services import importing, reading, replays
from rooms.common.refusals import Refusal
from rooms.services.pictures import Picture

_SHOWN = 4


@dataclass(frozen=True)
class Game:
    """A replay and its final board, or else an `error`."""

    replay: replays.Replay | None = None
    convention: Convention | None = None
    picture: Picture | None = None
    notice: str = ""
    error: str = ""


@dataclass(frozen=True)
class Preview:
    """`choices` has a value, a label and whether it is chosen, if there is more than one."""

    head: reading.Head
    games: list[Game]
    choices: list[tuple[str, object, bool]]


def preview_of(head: reading.Head, convention: Convention | None) -> Preview:
    texts = head.games[:_SHOWN]
    games = [_game(text, convention) for text in texts]
    legal = {each for text in texts for each in reading.conventions_of(text)}
    if len(legal) < 2:
        return Preview(head, games, [])
    labels: dict[str, object] = {
        it: name for it, name in reading.CONVENTIONS.items() if it in legal
    }
    chosen = convention or games[0].convention or ""
    if len(texts) > 1:
        labels, chosen = {"": gettext("Judge each game by itself"), **labels}, convention or ""
    return Preview(
        head, games, [(value, label, value == chosen) for value, label in labels.items()]
    )


def _game(text: str, convention: Convention | None) -> Game:
    try:
        record = reading.read_game(text, convention)
    except Refusal as refusal:
        return Game(error=str(refusal))
    replay = replays.of_import(importing.unsaved(record))
    notice = reading.convention_notice(record.convention)
    return Game(replay, record.convention, replay.picture(len(record.moves)), notice)
