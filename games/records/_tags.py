"""What the tags of a record say, under the names that different sites give them."""

import re
from collections.abc import Mapping

from games.rules import Side

# The tags that name the first player and the second. A pair that is whole is believed first.
_PAIRS = [
    ("blue", "orange"),
    ("player1", "player2"),
    ("white", "black"),
    ("blue", "red"),
    ("red", "orange"),
    ("red", "black"),
    ("white", "red"),
]
_UNKNOWN = re.compile(r"[?.\s-]*")


def tag_value(tags: Mapping[str, str], name: str) -> str:
    """In any letter case. Empty for a placeholder such as `?`."""
    values = (value for key, value in tags.items() if key.lower().replace("_", "") == name)
    return next((value for value in values if not _UNKNOWN.fullmatch(value)), "")


def player_names(tags: Mapping[str, str]) -> tuple[str, str]:
    pairs = [(tag_value(tags, first), tag_value(tags, second)) for first, second in _PAIRS]
    # A lone Red is the first player.
    return max(pairs, key=lambda names: (all(names), bool(names[0]), bool(names[1])))


def with_order_of_play(tags: dict[str, str]) -> dict[str, str]:
    """Where Red is named before Blue, Blue moves second. Stored tags do not keep their order."""
    names = [name.lower() for name in tags]
    if [name for name in names if name in {"red", "blue", "orange"}] != ["red", "blue"]:
        return tags
    return {"Player1": tag_value(tags, "red"), "Player2": tag_value(tags, "blue")} | tags


def side_called(name: str, tags: Mapping[str, str]) -> Side | None:
    """Who is meant by a colour or a name. Other colours than ours need a tag to say."""
    name, names = _folded(name), player_names(tags)
    players = [_folded(player) for player in names]
    tagged = _folded(tag_value(tags, name.replace(" ", "")))
    for called in (tagged, name):
        if called and players.count(called) == 1:
            return Side(players.index(called))
    if name == "blue" and tag_value(tags, "red") == names[0] != "":
        return Side.ORANGE
    fixed = {"blue": 0, "orange": 1, "player1": 0, "player2": 1, "p1": 0, "p2": 1}.get(
        name.replace(" ", "")
    )
    return None if fixed is None else Side(fixed)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
