"""The standard form of a record."""

import re
from collections.abc import Iterable, Iterator

from games.records._record import Note, Record, Variation

_TAG_NAME = re.compile(r"\w+")
_NO_NOTE = Note()


def write_record(record: Record) -> str:
    """The standard form: tags, numbered pairs of moves, the result. A title becomes a tag."""
    tags = {"Title": record.title, **record.tags} if record.title else record.tags
    lines = [_write_tag(name, value) for name, value in tags.items()]
    if lines:
        lines.append("")
    start = record.start
    lines += _pairs(Variation(record.moves, record.notes), start.turn if start else 0)
    # Without a result after it, a last comment such as {Draw} would be read as one.
    if record.result or len(record.moves) in record.notes:
        lines.append(record.result or "*")
    return "".join(f"{line}\n" for line in lines)


def write_records(records: Iterable[Record]) -> Iterator[str]:
    """The parts of one file, a game in each. Every game ends with a result, or `*` for none."""
    for record in records:
        text = write_record(record)
        yield f"{text}\n" if record.result or text.endswith("*\n") else f"{text}*\n\n"


def _write_tag(name: str, value: str) -> str:
    if not _TAG_NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a tag")
    escaped = " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _pairs(line: Variation, first_ply: int) -> list[str]:
    """`first_ply` is even if Blue makes the line's first move."""
    opening = line.notes.get(0, _NO_NOTE).comment
    pairs = [_write_comment(opening)] if opening else []
    for index, move in enumerate(line.moves):
        ply, note = first_ply + index, line.notes.get(index + 1, _NO_NOTE)
        words = [move + note.mark]
        if note.comment:
            words.append(_write_comment(note.comment))
        words += [f"({' '.join(_pairs(variation, ply))})" for variation in note.variations]
        if ply % 2 and index:
            pairs[-1] += f" {' '.join(words)}"
        else:
            pairs.append(f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {' '.join(words)}")
    return pairs


def _write_comment(text: str) -> str:
    return "{" + re.sub(r"[{}\\]", r"\\\g<0>", " ".join(text.split())) + "}"
