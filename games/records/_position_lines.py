"""Finding a position string among the lines of a record, as people paste one."""

import re
import unicodedata

from games.records._tokens import LOOKALIKES

# Its pawns, or its last two parts. The rest of it may be mistyped.
_MARK = re.compile(
    r"/[\s,;]*[a-z]\d+[\s,;-]*[a-z]\d+[\s,;]*/[\s-]*\d+(?![.)\d])"
    r"|[a-z]\d[^/]{0,12}/\s*\d{1,2}[\s,;]+\d{1,2}\s*/\s*\w(?!\w)",
    re.IGNORECASE,
)
# Its last three parts, with no slip in them.
_ENDING = re.compile(
    r"/\s*[a-i][1-9][\s,;-]*[a-i][1-9]\s*/\s*\d{1,2}[\s,;-]+\d{1,2}\s*/\s*[12](?![\w/])",
    re.IGNORECASE,
)
# No list of walls has three letters in a row.
_WORD = re.compile(r"[^\W\d_]{3}")
_OPENING = re.compile(r"""[\s#>*_(\["'`]*(?:(?:fen|position)\b[\s="']*){0,2}""", re.IGNORECASE)
_PARTS = re.compile(
    r"""((?:[^/]*/){4}\s*[^\s,;.*_)\]"'`]*)[.*_)\]"'`]*[\s,;\]"'`]*(?:moves\b:?)?(.*)""",
    re.IGNORECASE,
)
_SLASH = re.compile(r"[/\\\u2044\u2215\uff0f]")
_PLAIN = LOOKALIKES | str.maketrans("\u201c\u201d\u2215\\\n", '""// ')
# No position string is this long, even with its label.
_LONGEST = 400


def has_position(text: str) -> bool:
    return bool(_ENDING.search(_plain(text)))


def is_wrapped(line: str, next_line: str) -> bool:
    """Whether a position string begins on one line and ends on the next."""
    if len(line) > _LONGEST or not _SLASH.search(line):
        return False
    joined = f"{line} {next_line}"
    return _plain(joined).count("/") == 4 and has_position(joined) and not has_position(line)


def find_position(line: str) -> tuple[str, int] | None:
    """The position string that begins a line, less any label, and how much of the line it takes.

    One with a slip in it is given too, so that it is reported and not taken for a title.
    """
    if not _SLASH.search(line):
        return None
    plain = _plain(line).partition("{")[0]
    head = plain.partition("/")[0]
    label = head[: head.rfind(":") + 1]
    text = _OPENING.sub("", plain.removeprefix(label) if _WORD.search(label) else plain, count=1)
    if text.count("/") < 3 or not (mark := _MARK.search(text)):
        return None
    if _WORD.search(text, 0, mark.start()) and not has_position(text):
        return None  # A title, such as "Club night / R1 G2 / 12/31/2026".
    found = _PARTS.match(text)
    return (found[1], len(plain) - len(found[2])) if found else (text, len(plain))


def _plain(line: str) -> str:
    """The start of a line in ordinary characters, each in the place of the one that it was."""
    line = line[:_LONGEST]
    if not line.isascii():
        line = "".join(unicodedata.normalize("NFKC", character)[0] for character in line)
    return line.translate(_PLAIN)
