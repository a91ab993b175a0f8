"""One shape for whatever has a lasting link: a finished game, or an imported one."""

from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext

from games.records import RESULTS, Record
from games.rules import Position, Side
from rooms.accounts.models import Player, Portrait
from rooms.archive.models import ImportedGame, Outcome
from rooms.models import Ending, Game
from rooms.ratings.models import RatingChange
from rooms.services import pictures, state

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Contestant:
    name: str
    portrait: str
    username: str | None = None
    player_id: int | None = None
    change: RatingChange | None = None


@dataclass(frozen=True)
class Replay:
    """`source` holds a room's code, which only the room's players may see."""

    source: Game | ImportedGame
    record: Record
    blue: Contestant
    orange: Contestant
    ending: str = ""

    @property
    def code(self) -> str:
        return self.source.code

    @property
    def title(self) -> str:
        names = {"blue": self.blue.name, "orange": self.orange.name}
        return _short(self.record.title) or gettext("%(blue)s v %(orange)s") % names

    @property
    def event(self) -> str:
        return _short(self.record.tag("Event"))

    @property
    def date(self) -> str:
        """As an imported record gives it."""
        return _short(self.record.tag("Date")) if isinstance(self.source, ImportedGame) else ""

    def picture(self, ply: int = 0) -> pictures.Picture:
        return pictures.after(self.record.moves[:ply], self.blue.portrait, self.record.start)

    def is_flipped_for(self, player: Player | None) -> bool:
        if player is None or not player.my_side_at_bottom:
            return False
        return self.blue.player_id != player.pk == self.orange.player_id

    def sides_of(self, player: Player | None) -> list[Side]:
        """Whoever imported a game played the side that has their name, or else may have either."""
        if player is None:
            return []
        contestants = {Side.BLUE: self.blue, Side.ORANGE: self.orange}
        if isinstance(self.source, Game):
            return [side for side in Side if contestants[side].player_id == player.pk]
        if self.source.owner_id != player.pk:
            return []
        name = (player.user.username if player.user else player.nickname).casefold()
        return [side for side in Side if contestants[side].name.casefold() == name] or list(Side)

    @property
    def is_called_off(self) -> bool:
        return self.record.result is None and self.record.ending == Ending.ABORTED

    @property
    def is_bare_position(self) -> bool:
        """A position that was imported with no moves, and in which nothing has been decided."""
        is_decided = self.record.result or self.is_called_off or isinstance(self.source, Game)
        return not (self.record.moves or is_decided)

    @property
    def verdict(self) -> str:
        if self.is_called_off:
            return str(Ending.ABORTED.label)
        if self.is_bare_position:
            is_orange = (self.record.start or Position()).turn is Side.ORANGE
            return gettext("Orange to move") if is_orange else gettext("Blue to move")
        if self.record.result is None:
            return gettext("No result")
        if self.record.result == RESULTS[None]:
            return gettext("Drawn")
        winner = self.blue if self.record.result == RESULTS[Side.BLUE] else self.orange
        return gettext("%(name)s won") % {"name": winner.name}


def find_replay(code: str) -> Replay | None:
    """None for an unknown code, and for a game that is still being played."""
    games = Game.objects.select_related("room", "blue__player__user", "orange__player__user")
    if game := games.filter(code=code).first():
        return of_game(game) if game.is_over else None
    imported = ImportedGame.objects.filter(code=code).first()
    return of_import(imported) if imported else None


def board_data(replay: Replay) -> dict[str, object]:
    """What js/archive/viewer.js shows."""
    return {
        "moves": replay.record.moves,
        "start": state.describe_start(replay.record.start),
        "is_bare_position": replay.is_bare_position,
        "players": {side.name.lower(): _player(replay, side) for side in Side},
        "verdict": replay.verdict,
    }


def _player(replay: Replay, side: Side) -> dict[str, object]:
    contestant = replay.orange if side is Side.ORANGE else replay.blue
    change = contestant.change
    outcomes = {
        RESULTS[side]: Outcome.WON,
        RESULTS[side.other]: Outcome.LOST,
        RESULTS[None]: Outcome.DRAWN,
    }
    outcome = outcomes.get(replay.record.result or "")
    return {
        "name": contestant.name,
        "portrait": contestant.portrait,
        "detail": f"{change.before} {change}" if change else "",
        "result": outcome.label if outcome else "",
    }


def of_game(game: Game) -> Replay:
    changes: dict[int | None, RatingChange] = {it.player_id: it for it in game.rating_changes.all()}
    blue, orange = (
        Contestant(it.shown_name, it.portrait, it.username, it.player_id, changes.get(it.player_id))
        for it in (game.blue, game.orange)
    )
    tags = {
        "Site": "Wallpass",
        "Date": f"{game.ended_at or game.started_at:%Y-%m-%d}",
        "Blue": str(game.blue),
        "Orange": str(game.orange),
        "BlueRating": str(blue.change.before) if blue.change else "",
        "OrangeRating": str(orange.change.before) if orange.change else "",
        "TimeControl": game.room.time_control,
        "FEN": game.room.start_fen,
        "Odds": game.room.odds.tag if game.room.odds else "",
        "Ending": game.ending,
        "Result": game.result or "*",
    }
    known = {name: value for name, value in tags.items() if value}
    record = Record(tuple(game.record()), known, result=game.result)
    return Replay(game, record, blue, orange, _how_it_ended(game.ending))


def of_import(game: ImportedGame) -> Replay:
    blue = Contestant(_short(game.names["blue"]), Portrait.RONALDO)
    orange = Contestant(_short(game.names["orange"]), Portrait.MESSI)
    record = game.record
    return Replay(game, record, blue, orange, _how_it_ended(record.ending))


def _how_it_ended(ending: str) -> str:
    """The verdict already says all that there is to say of a game that was called off."""
    return "" if ending == Ending.ABORTED else str(dict(Ending.choices).get(ending, ""))


def _short(text: str) -> str:
    return Truncator(text).chars(_LONGEST_NAME)
