"""What a message's text may hold."""

import re

from rooms.chat.services.refusals import refused

LONGEST = 300

_LINE_BREAKS = re.compile(r"\r\n|[\t\n\v\f\r\x85\u2028\u2029]")
# Controls, halves of surrogate pairs, and the marks that change the direction of text.
_DROPPED = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
# These join and shape emoji and some scripts, so they stay. Alone they show nothing.
_INVISIBLE = re.compile(
    r"[\s\xad\u034f\u115f\u1160\u180e\u200b-\u200d\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff"
    r"\uffa0\U000e0000-\U000e01ef]*"
)


def one_line(text: str) -> str:
    """A line that both databases store, and that cannot rearrange the page."""
    return _DROPPED.sub("", _LINE_BREAKS.sub(" ", text)).strip()


def clean(text: str) -> str:
    """A message as it is stored, or a `Refusal`."""
    line = one_line(text)
    if _INVISIBLE.fullmatch(line):
        raise refused("empty")
    if len(line) > LONGEST:
        raise refused("too_long")
    return line
