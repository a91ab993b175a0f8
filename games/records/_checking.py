"""Playing a draft by the rules, under one convention for naming squares and walls."""

import re
from collections.abc import Callable, Mapping

from games._i18n import gettext_noop
from games.records._draft import Draft, Entry
from games.records._errors import BadRecordMove, RecordError
from games.records._record import RESULTS, Convention, Note, Record, Variation
from games.rules import MoveError, Position, parse_move

# With those of the variations.
MAX_MOVES = 5000

_RANK = re.compile("[1-9]")


def _with_rank(move: str, of_pawn: Callable[[int], int], of_wall: Callable[[int], int]) -> str:
    change = of_wall if len(move) == 3 else of_pawn
    return _RANK.sub(lambda rank: str(change(int(rank[0]))), move, count=1)


_IN_STANDARD: Mapping[Convention, Callable[[Entry], str]] = {
    Convention.STANDARD: lambda entry: entry.text,
    Convention.FIRST_ON_E9: lambda entry: _with_rank(entry.text, lambda r: 10 - r, lambda r: 9 - r),
    Convention.UPPER_LEFT: lambda entry: _with_rank(entry.text, lambda r: r, lambda r: r - 1),
    Convention.ORIENTATION_FIRST: lambda entry: entry.respelled or entry.text,
}


def check(draft: Draft, convention: Convention) -> Record:
    """Raises `RecordError`."""
    start = Record((), draft.tags).start or Position()
    line, end = _Checker(convention).line(draft.entries, start)
    result, notes = draft.result, dict(line.notes)
    if draft.unsettled_result and end.is_over:
        result = RESULTS[end.winner]
    elif draft.unsettled_result:
        last = notes.get(len(line.moves), Note())
        comment = f"{last.comment} {draft.unsettled_result}".strip()
        notes[len(line.moves)] = Note(last.mark, comment, last.variations)
    return Record(line.moves, draft.tags, draft.title, result, notes, convention)


class _Checker:
    def __init__(self, convention: Convention) -> None:
        self._in_standard, self._played = _IN_STANDARD[convention], 0

    def line(self, entries: list[Entry], position: Position) -> tuple[Variation, Position]:
        moves, notes = [], {}
        for index, entry in enumerate(entries):
            before = position if index else None
            if index:
                move = self._in_standard(entry)
                position = self._play(position, move, entry.written or entry.text)
                moves.append(parse_move(move))
            if entry.mark or entry.comments or entry.variations:
                notes[index] = self._note(entry, before)
        kept = {index: note for index, note in notes.items() if note != Note()}
        return Variation(tuple(moves), kept), position

    def _note(self, entry: Entry, before: Position | None) -> Note:
        """A variation that cannot be played is no fault of the game, and is kept as a comment."""
        comments, variations = list(entry.comments), []
        for entries in entry.variations:
            if variation := self._variation(entries, before):
                variations.append(variation)
            else:
                comments.append(_as_text(entries))
        comment = " ".join(" ".join(comments).split())
        return Note(entry.mark if before else "", comment, tuple(variations))

    def _variation(self, entries: list[Entry], before: Position | None) -> Variation | None:
        try:
            return self.line(entries, before)[0] if before else None
        except BadRecordMove:
            return None

    def _play(self, position: Position, move: str, written: str) -> Position:
        self._played += 1
        if self._played > MAX_MOVES:
            raise RecordError(
                gettext_noop("With its variations, a game may have only %(limit)s moves."),
                limit=MAX_MOVES,
            )
        try:
            return position.play(move)
        except MoveError as error:
            raise BadRecordMove(position.ply + 1, written, error, position.first) from error


def _as_text(variation: list[Entry]) -> str:
    words = (
        word
        for entry in variation
        for word in (entry.text + entry.mark, *entry.comments, *map(_as_text, entry.variations))
    )
    return f"({' '.join(filter(None, words))})"
