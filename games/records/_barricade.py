"""The JSON of barricade.gg, which has each game's moves under the key `historyCsv`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from games.records import _move_list
from games.records._draft import Draft

_HISTORY = re.compile(r"""historyCsv["'”]?\s*:\s*["'“]([^"'“”]*+)["'”]""", re.IGNORECASE)


def split(text: str) -> Iterator[str]:
    return (found[0] for found in _HISTORY.finditer(text))


def read(text: str) -> Draft:
    (moves,) = _HISTORY.findall(text)
    return replace(_move_list.read(f"1. {moves}"), is_standard=True)
