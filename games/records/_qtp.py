"""Transcripts of the Quoridor Text Protocol, in which Black moves first and starts on e9."""

import re
from collections.abc import Iterator

from games._i18n import gettext_noop
from games._text import quotable
from games.records._draft import Draft, Entry
from games.records._errors import BadRecordPosition, RecordError
from games.records._heading import split_heading
from games.records._results import claim_of
from games.records._tokens import Kind, Token
from games.rules import PositionError, PositionReason

_COMMANDS = "playmove|playwall|genmove|undo|boardsize|walls|clear_board"
# It may follow a prompt or a command's number, or another command on the same line.
_COMMAND = re.compile(rf"(?:^[^a-z\n#]{{0,12}}+|\b(?=play))({_COMMANDS})\b", re.I | re.M)
_PLAY = re.compile(r"\b(?:playmove|playwall|genmove)\b", re.IGNORECASE)
_REMARK = re.compile(r"#.*")
_WORD = re.compile(r"[^\W_]+")
_SQUARE = re.compile(r"[a-i][1-9]")
_SIDES = {"b": 0, "black": 0, "w": 1, "white": 1}
_ORIENTATIONS = {"h": "h", "horizontal": "h", "v": "v", "vertical": "v"}


def split(text: str) -> Iterator[str]:
    """A board that is cleared, or given a size, begins another game."""
    text = _REMARK.sub("", text) if _PLAY.search(text) else ""
    start, has_moves = 0, False
    for found in _COMMAND.finditer(text):
        if has_moves and found[1].lower() in {"clear_board", "boardsize"}:
            yield text[start : found.start()]
            start, has_moves = found.start(), False
        has_moves = has_moves or bool(_PLAY.match(found[1]))
    if has_moves:
        yield text[start:]


def read(text: str) -> Draft:
    above, *parts = _COMMAND.split(text)
    heading, entries = split_heading(f"{above}\n1. e2")[0], [Entry()]
    for command, rest in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        line, _, below = rest.lower().partition("\n")
        if below.lstrip().startswith("?"):  # The program refused it, so it was not played.
            continue
        words, others = _WORD.findall(line), _WORD.findall(below)
        if command == "genmove":  # Its move is in the answer, on the next line.
            answer, _, below = below.strip().partition("\n")
            words += [word for word in _WORD.findall(answer) if not word.isdecimal()]
            others = _WORD.findall(below)
        if _PLAY.match(command):
            entries.append(_move(command, words, len(entries)))
        elif command == "undo":
            del entries[max(1, len(entries) - _amount(words, 1)) :]
        elif command == "boardsize" and _amount(words, 9) != 9:
            raise RecordError(gettext_noop("Only a game on a board of 9 by 9 can be read."))
        elif command == "walls" and (walls := _amount(words, 10)) != 10:
            if len(entries) > 1:
                raise BadRecordPosition(PositionError(PositionReason.BAD_HANDS, text=walls))
            heading.add_tag(Token(Kind.TAG, "FEN", 0, f"/ / e1 e9 / {walls} {walls} / 1"))
        if stray := next(filter(_SQUARE.fullmatch, others), None):
            raise _bad_command(len(entries), stray)
    claim = claim_of(text.rstrip().rpartition("\n")[2]) or claim_of(heading.tags.get("Result", ""))
    result = claim.result({"Player1": "black", "Player2": "white"}) if claim else None
    # Here Black is the first player.
    names = {"Player1": heading.tags.get("Black"), "Player2": heading.tags.get("White")}
    tags = {name: value for name, value in names.items() if value} | heading.tags
    return Draft(entries, tags, heading.title, result, is_standard=True)


def _amount(words: list[str], default: int) -> int:
    return int(words[0][:4]) if words and words[0].isdecimal() else default


def _move(command: str, words: list[str], number: int) -> Entry:
    written = " ".join([command, *words])
    match words:
        case [side, square] if command != "playwall":
            orientation = square[2:]
        case [side, square, direction] if command != "playmove" and direction in _ORIENTATIONS:
            orientation = _ORIENTATIONS[direction]
        case [side, square] if len(square) == 3:
            orientation = square[2]
        case _:
            raise _bad_command(number, written)
    if side not in _SIDES or not _SQUARE.fullmatch(square[:2]):
        raise _bad_command(number, written)
    if _SIDES[side] != (number - 1) % 2:
        raise RecordError(
            gettext_noop("Move %(number)s, “%(text)s”, is out of turn. In QTP, Black moves first."),
            number=number,
            text=quotable(written),
        )
    return Entry(f"{square[0]}{10 - int(square[1])}{orientation}", written=" ".join(words))


def _bad_command(number: int, text: str) -> RecordError:
    return RecordError(
        gettext_noop(
            "Move %(number)s, “%(text)s”: In QTP, a move is such as “playmove black e8” or "
            "“playwall white e7 h”."
        ),
        number=number,
        text=quotable(text),
    )
