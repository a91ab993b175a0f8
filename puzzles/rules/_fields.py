"""Readers for single JSON values, which note a fault and carry on so that all are reported."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import cast

from puzzles.rules._errors import Path, Problem, excerpt, gettext_noop
from puzzles.rules._pitch import parse_square

MAX_PROBLEMS = 100

_MISSING = object()
_REQUIRED = gettext_noop("This field is required.")
_NOT_OBJECT = gettext_noop("Expected an object in { }, not %(value)s.")
_NOT_LIST = gettext_noop("Expected a list in [ ], not %(value)s.")
_NOT_TEXT = gettext_noop("Expected text in quotes, not %(value)s.")
_NOT_FLAG = gettext_noop("Expected true or false, not %(value)s.")
_NOT_NUMBER = gettext_noop("Expected a whole number from %(low)s to %(high)s, not %(value)s.")
_NOT_SQUARE = gettext_noop("Expected a square from A1 to G7, not %(value)s.")
_NOT_CHOICE = gettext_noop("Expected one of %(choices)s, not %(value)s.")
_UNKNOWN_KEY = gettext_noop("Unknown key. The keys here are %(choices)s.")
_REPEATED_KEY = gettext_noop("This key is given twice.")
_TOO_MANY = gettext_noop("At most %(limit)s are allowed, and there are %(count)s.")
_TOO_LONG = gettext_noop("At most %(limit)s characters are allowed, and there are %(count)s.")
_EMPTY = gettext_noop("This must not be empty.")
_UNPRINTABLE = gettext_noop("This must be one line of printable text, but it holds U+%(code)s.")


class JsonObject(dict[str, object]):
    """A decoded object that remembers repeated keys, which a plain dict would silently drop."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def fold(word: str) -> str:
    """A keyword in lower case, with hyphens between its words."""
    return re.sub(r"[\s_-]+", "-", word.strip().casefold())


def _match(word: object, choices: Iterable[str]) -> str | None:
    """The keyword meant by `word`, whatever its case, spaces, hyphens and underscores."""
    folded = fold(word) if isinstance(word, str) else None
    return next((choice for choice in choices if fold(choice) == folded), None)


def _shown(value: object) -> str:
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list | tuple):
        return "[…]"
    return excerpt(json.dumps(value, ensure_ascii=False, default=str))


@dataclass(frozen=True)
class Field:
    """A value and its place. Each reader returns a harmless stand-in after noting a fault."""

    value: object
    path: Path
    problems: list[Problem]

    @property
    def given(self) -> bool:
        return self.value is not _MISSING

    def fault(self, template: str, **params: str | int) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(template, params, self.path))

    def _expected(self, template: str, **params: str | int) -> None:
        if self.given:
            self.fault(template, value=_shown(self.value), **params)
        else:
            self.fault(_REQUIRED)

    def _child(self, key: str | int, value: object) -> "Field":
        return Field(value, (*self.path, key), self.problems)

    def members(self, keys: Collection[str]) -> dict[str, "Field"] | None:
        """A field for each of `keys`, given or not; None if this is no object."""
        if not isinstance(self.value, dict):
            self._expected(_NOT_OBJECT)
            return None
        members = {key: self._child(key, _MISSING) for key in keys}
        pairs = self.value.pairs if isinstance(self.value, JsonObject) else self.value.items()
        for word, value in pairs:
            if len(self.problems) >= MAX_PROBLEMS:
                break
            key = word if word in members else _match(word, keys)
            if key is None:
                self._child(excerpt(word), value).fault(_UNKNOWN_KEY, choices=", ".join(keys))
            elif members[key].given:
                members[key].fault(_REPEATED_KEY)
            else:
                members[key] = self._child(key, value)
        return members

    def items(self, limit: int = MAX_PROBLEMS, *, required: bool = False) -> Iterator["Field"]:
        if not self.given and not required:
            return
        if not isinstance(self.value, list | tuple):
            self._expected(_NOT_LIST)
            return
        if required and not self.value:
            self.fault(_EMPTY)
        if len(self.value) > limit:
            self.fault(_TOO_MANY, limit=limit, count=len(self.value))
        yield from (self._child(*item) for item in enumerate(self.value[:MAX_PROBLEMS]))

    def text(self, limit: int, *, required: bool = True) -> str:
        if not isinstance(self.value, str):
            if self.given or required:
                self._expected(_NOT_TEXT)
            return ""
        text = self.value.strip()
        if len(text) > limit:
            self.fault(_TOO_LONG, limit=limit, count=len(text))
        elif bad := [c for c in text if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")]:
            self.fault(_UNPRINTABLE, code=f"{ord(bad[0]):04X}")
        elif required and not text:
            self.fault(_EMPTY)
        else:
            return text
        return ""

    def is_among(self, numbers: Collection[int]) -> bool:
        """JSON has one kind of number, so 2.0 is 2; but true is not 1."""
        return type(self.value) in (int, float) and self.value in numbers

    def number(self, low: int, high: int) -> int:
        if self.is_among(range(low, high + 1)):
            return int(cast(float, self.value))
        self._expected(_NOT_NUMBER, low=low, high=high)
        return low

    def flag(self) -> bool:
        if self.given and not isinstance(self.value, bool):
            self._expected(_NOT_FLAG)
        return self.value is True

    def square(self) -> str:
        square = parse_square(self.value)
        if square is None:
            self._expected(_NOT_SQUARE)
        return square or ""

    def choice(self, choices: Collection[str]) -> str:
        # Names may differ by a hyphen alone, so the closer match comes first.
        word = self.value.strip().casefold() if isinstance(self.value, str) else None
        exact = next((choice for choice in choices if choice.casefold() == word), None)
        found = exact or _match(self.value, choices)
        if found is None:
            self._expected(_NOT_CHOICE, choices=", ".join(choices))
        return found or ""

    def choices(self, choices: Collection[str], *, required: bool = False) -> tuple[str, ...]:
        """A list of keywords, put in the order of `choices`."""
        found = {item.choice(choices) for item in self.items(required=required)}
        return tuple(choice for choice in choices if choice in found)
