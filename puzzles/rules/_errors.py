"""What can go wrong, as sentences that a site can translate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

Path = tuple[str | int, ...]


def gettext_noop(message: str) -> str:
    """Mark a sentence for the site's message catalogue, without importing Django."""
    return message


@dataclass(frozen=True)
class Notice:
    """Why an action was rejected, a placement refused or an attempt lost."""

    code: str
    template: str
    params: Mapping[str, str | int] = field(default_factory=dict)
    square: str | None = None

    def __str__(self) -> str:
        return self.template % self.params


class RuleError(ValueError):
    """The rules refuse something, for the reason in `notice`."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.notice = notice


class Rejected(RuleError):
    """An action that costs nothing and changes nothing."""


class BadPlacement(RuleError):
    """A placement from which play cannot start."""


_IN_PUZZLE = gettext_noop("puzzle %(number)s")
_AT_LINE = gettext_noop("line %(line)s, column %(column)s")


@dataclass(frozen=True)
class Problem:
    """One fault in a puzzle file. `puzzle` counts from 1, and is None if the file holds one."""

    template: str
    params: Mapping[str, str | int] = field(default_factory=dict)
    path: Path = ()
    puzzle: int | None = None
    line: int | None = None
    column: int | None = None

    @property
    def field_name(self) -> str:
        """The path as text, such as `attackers[1].passes.left`."""
        parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path)
        return "".join(parts).removeprefix(".")

    def describe(self, translate: Callable[[str], str] = str) -> str:
        """The place and the cause in one line."""
        places = []
        if self.puzzle is not None:
            places.append(translate(_IN_PUZZLE) % {"number": self.puzzle})
        if self.line is not None:
            places.append(translate(_AT_LINE) % {"line": self.line, "column": self.column})
        if self.path:
            places.append(self.field_name)
        cause = translate(self.template) % self.params
        return f"{', '.join(places)}: {cause}" if places else cause

    def __str__(self) -> str:
        return self.describe()


class InvalidPuzzle(ValueError):
    """A file or a puzzle that cannot be used, with all its `problems`."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def excerpt(text: object, limit: int = 40) -> str:
    """Someone's text, made short and printable enough to quote in a message."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in whole[:limit])
    return shown + "…" * (len(whole) > limit)
