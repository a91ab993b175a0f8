"""What an import would give, before anything is saved."""

from dataclasses import dataclass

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
    used = {game.convention for game in games if game.replay}
    chosen = convention or (used.pop() if len(used) == 1 else None)
    # The one that was picked unasked has no value, so that each game is still judged alone.
    choices: list[tuple[str, object, bool]] = [
        ("" if each is chosen and not convention else each, label, each is chosen)
        for each, label in reading.CONVENTIONS.items()
        if each in legal
    ]
    return Preview(head, games, choices if len(choices) > 1 else [])


def _game(text: str, convention: Convention | None) -> Game:
    try:
        record = reading.read_game(text, convention)
    except Refusal as refusal:
        return Game(error=str(refusal))
    replay = replays.of_import(importing.unsaved(record))
    notice = reading.convention_notice(record.convention)
    return Game(replay, record.convention, replay.picture(len(record.moves)), notice)
