"""Taking in a pasted or uploaded record."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.records import RESULTS, BadRecordMove, Record, RecordError, read_record
from games.rules import Position, Side
from rooms.accounts.models import Player
from rooms.archive.models import ImportedGame
from rooms.models import Ending

MAX_BYTES = 100 * 1024
TOO_LARGE = _("That record is over 100 KB. Even the longest game takes less than 10 KB.")


class RecordForm(forms.Form):
    """Once valid, `record` is what the file holds or, with no file, the text."""

    text = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False)
    record: Record

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.record = _checked(self._source())
        return self.cleaned_data

    def _source(self) -> str | bytes:
        upload = self.cleaned_data["file"]
        # A browser sends each typed line break as two characters.
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if (upload.size if upload else len(text.encode(errors="replace"))) > MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        return upload.read() if upload else text


def store(owner: Player, record: Record) -> ImportedGame:
    """The same record from the same player keeps the link that it has."""
    fields = {
        "moves": " ".join(record.moves),
        "title": _printable(record.title),
        "result": record.result or "",
    }
    tags = {name: _printable(value) for name, value in record.tags.items()}
    earlier = (game for game in owner.imported_games.filter(**fields) if game.tags == tags)
    return next(earlier, None) or owner.imported_games.create(tags=tags, **fields)


def _checked(source: str | bytes) -> Record:
    """The record, with the result that the board gives if the game ended there."""
    try:
        record = read_record(source)
    except RecordError as error:
        raise forms.ValidationError(_sentence(error)) from None
    if not record.moves and "FEN" not in record.tags:
        raise forms.ValidationError(gettext("There are no moves to replay."))
    if record.result is None and record.tags.get("Ending") == Ending.ABORTED:
        return record  # Staff may void a game that was played to its end.
    position = Position.after(record.moves, record.start)
    result = RESULTS[position.winner] if position.is_over else record.result
    if record.result not in {None, result}:
        sentence = gettext("The record gives the result as %(given)s, but its moves end %(real)s.")
        raise forms.ValidationError(sentence % {"given": record.result, "real": result})
    return Record(record.moves, record.tags, record.title, result)


def _sentence(error: RecordError) -> list[str]:
    if not isinstance(error, BadRecordMove):
        return [gettext(error.template) % error.params]
    params = {**error.params, "rule": gettext(error.reason.sentence)}
    place = (
        gettext("Counted in pairs, that is Orange's move %(pair)s.")
        if error.side is Side.ORANGE
        else gettext("Counted in pairs, that is Blue's move %(pair)s.")
    )
    return [gettext(error.template) % params, place % {"pair": error.pair}]


def _printable(text: str) -> str:
    """PostgreSQL stores no NUL, and direction marks would reorder the page around a name."""
    return "".join(letter for letter in " ".join(text.split()) if letter.isprintable())
