"""Finding a position string among the lines of a record, as people paste one."""

import re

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


def has_position(text: str) -> bool:
    return bool(_ENDING.search(text))


def is_wrapped(line: str, next_line: str) -> bool:
    """Whether a position string begins on one line and ends on the next."""
    joined = f"{line} {next_line}"
    is_begun = "/" in line and not has_position(line)
    return is_begun and joined.count("/") == 4 and has_position(joined)


def split_position(line: str) -> tuple[str, str] | None:
    """The position string that begins a line, less any label, and the rest of the line.

    One with a slip in it is given too, so that it is reported and not taken for a title.
    """
    head = line.partition("/")[0]
    label = head[: head.rfind(":") + 1]
    line = line.removeprefix(label) if _WORD.search(label) else line
    line = _OPENING.sub("", line, count=1)
    if line.count("/") < 3 or not (mark := _MARK.search(line)):
        return None
    if _WORD.search(line, 0, mark.start()) and not has_position(line):
        return None  # A title, such as "Club night / R1 G2 / 12/31/2026".
    return (found[1], found[2]) if (found := _PARTS.match(line)) else (line, "")
