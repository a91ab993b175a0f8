"""A game as it was written, before the rules have seen it. Each format's reader makes one."""

from dataclasses import dataclass, field


@dataclass
class Entry:
    """What stands where a move should, and all that is said of it.

    `respelled` is the move if a run of moves has each wall's orientation first. `written` is
    what to quote in a refusal, if that is not `text`.
    """

    text: str = ""
    respelled: str = ""
    written: str = ""
    mark: str = ""
    comments: list[str] = field(default_factory=list)
    variations: list[list["Entry"]] = field(default_factory=list)


@dataclass
class Draft:
    """Here and in a variation, the first entry is no move. It holds the comments before them."""

    entries: list[Entry]
    tags: dict[str, str] = field(default_factory=dict)
    title: str = ""
    result: str | None = None
    # Words such as "Red wins" that no tag explains.
    unsettled_result: str = ""
    # The format says how squares are named, so no other convention is tried.
    is_standard: bool = False
