"""Reading what a player has pasted or uploaded, within the site's limits. Faults are `Refusal`s."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import records
from games.records import RESULTS, BadRecordMove, Convention, Record, RecordError
from games.rules import Position, Side
from rooms.common.refusals import Refusal
from rooms.models import Ending

MAX_BYTES = 2 * 1024 * 1024
MAX_GAMES = 1000
MAX_GAME_CHARACTERS = 100 * 1024
# How much of a file a request looks at. The rest is left to a worker.
HEAD_CHARACTERS = 256 * 1024
TOO_LARGE = _("That is over 2 MB. A file may hold up to 1,000 games and 2 MB.")
_LONG_GAME = _("That game's record is over 100 KB. Even the longest game takes less than 10 KB.")

CONVENTIONS = {
    Convention.STANDARD: _("The standard notation"),
    Convention.FIRST_ON_E9: _("The first player starts on e9"),
    Convention.UPPER_LEFT: _("Walls are named by their upper left square"),
    Convention.ORIENTATION_FIRST: _("Each wall's h or v comes before its square"),
}


@dataclass(frozen=True)
class Head:
    """The text of each game in the first part of a file."""

    games: list[str]
    is_whole: bool


def text_of(source: str | bytes) -> str:
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > MAX_BYTES:
        raise Refusal("too_large", TOO_LARGE)
    with _as_refusal():
        return records.text_of(source).replace("\0", "").strip()


def head_of(text: str) -> Head:
    is_whole = len(text) <= HEAD_CHARACTERS
    games = split(text[:HEAD_CHARACTERS]) or [""]
    if not is_whole and len(games) == 1:
        raise Refusal("too_large", _LONG_GAME)
    return Head(games if is_whole else games[:-1], is_whole)


def split(text: str) -> list[str]:
    with _as_refusal():
        games = list(islice(records.split_records(text), MAX_GAMES + 1))
    if len(games) > MAX_GAMES:
        sentence = gettext("That is over 1,000 games. A file may hold up to 1,000 games and 2 MB.")
        raise Refusal("too_many_games", sentence)
    return games


def read(text: str, convention: Convention | None = None) -> Record:
    """One game, which may have no moves."""
    if len(text) > MAX_GAME_CHARACTERS:
        raise Refusal("too_large", _LONG_GAME)
    with _as_refusal():
        return records.read_record(text, convention)


def read_game(text: str, convention: Convention | None = None) -> Record:
    """A game to keep, with the result that the board gives if it ended there."""
    record = read(text, convention)
    if not record.moves and "FEN" not in record.tags:
        raise Refusal("no_moves", gettext("There are no moves to replay."))
    end = Position.after(record.moves, record.start)
    if end.is_over and record.ending != Ending.ABORTED:
        if record.result not in {None, RESULTS[end.winner]}:
            sentence = gettext(
                "The record gives the result as %(given)s, but its moves end %(real)s."
            )
            gaps = {"given": record.result, "real": RESULTS[end.winner]}
            raise Refusal("wrong_result", sentence % gaps)
        record = replace(record, result=RESULTS[end.winner])
    if record.tag("Ending").lower() in Ending.values and not record.ending:
        tags = {name: value for name, value in record.tags.items() if name.lower() != "ending"}
        record = replace(record, tags=tags)
    return record


def conventions_of(text: str) -> list[Convention]:
    """Those under which a game is legal, and reads differently."""
    try:
        found = records.readings_of(text) if len(text) <= MAX_GAME_CHARACTERS else []
    except RecordError:
        return []
    return [record.convention for record in found]


def convention_notice(convention: Convention) -> str:
    if convention is Convention.STANDARD:
        return ""
    sentence = gettext("Read under another convention: %(convention)s.")
    return sentence % {"convention": CONVENTIONS[convention]}


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except BadRecordMove as error:
        params = {**error.params, "rule": gettext(error.reason.sentence)}
        place = (
            gettext("Counted in pairs, that is Orange's move %(pair)s.")
            if error.side is Side.ORANGE
            else gettext("Counted in pairs, that is Blue's move %(pair)s.")
        )
        sentence = f"{gettext(error.template) % params} {place % {'pair': error.pair}}"
        raise Refusal("bad_record", sentence) from None
    except RecordError as error:
        raise Refusal("bad_record", gettext(error.template) % error.params) from None
