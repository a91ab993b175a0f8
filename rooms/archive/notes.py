"""A record's notes as JSON: for the database, and for js/analysis/tree.js."""

from collections.abc import Mapping
from typing import Any

from games.records import Note, Variation

_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """PostgreSQL stores no NUL, and direction marks would reorder the page around a name."""
    return "".join(it for it in " ".join(text.split()) if it.isprintable() or it in _JOINERS)


def notes_as_json(notes: Mapping[int, Note]) -> dict[str, Any]:
    return {
        str(ply): {
            "mark": note.mark,
            "comment": printable(note.comment),
            "variations": [
                {"moves": list(line.moves), "notes": notes_as_json(line.notes)}
                for line in note.variations
            ],
        }
        for ply, note in notes.items()
    }


def notes_from_json(stored: Mapping[str, Any]) -> dict[int, Note]:
    return {
        int(ply): Note(
            note["mark"],
            note["comment"],
            tuple(
                Variation(tuple(line["moves"]), notes_from_json(line["notes"]))
                for line in note["variations"]
            ),
        )
        for ply, note in stored.items()
    }
