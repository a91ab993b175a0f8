"""What another author has changed since an editor's page was opened."""

from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext

from puzzles.models import Level, Puzzle
from puzzles.services import Json

FIELDS = ("title", "slug", "hint", "level", "order", "daily_only")


@dataclass(frozen=True)
class Change:
    """A field, or one part of a player's card, as it was and as it is now."""

    what: str
    was: str
    now: str


def snapshot(puzzle: Puzzle) -> Json:
    teams = puzzle.latest.teams if puzzle.latest else {}
    return {name: getattr(puzzle, name) for name in FIELDS} | {"teams": teams}


def changes(seen: Json, stored: Json) -> list[Change]:
    was, now = _in_words(seen), _in_words(stored)
    return [
        Change(what, was.get(what, ""), now.get(what, ""))
        for what in was | now
        if was.get(what) != now.get(what)
    ]


def _in_words(state: Json) -> dict[str, str]:
    level = state["level"]
    words = {
        gettext("Title"): state["title"],
        gettext("Slug"): state["slug"],
        gettext("Hint"): state["hint"],
        gettext("Difficulty"): gettext("By its rating") if level is None else Level(level).label,
        gettext("Place in the list"): str(state["order"]),
        gettext("Daily only"): gettext("Yes") if state["daily_only"] else gettext("No"),
    }
    parts = {
        "start": gettext("Starts on"),
        "passes": gettext("Passes"),
        "runs": gettext("Runs"),
        "badges": gettext("Badges"),
        "shot_range": gettext("Shot range"),
        "square": gettext("Square"),
        "covers": gettext("Covers"),
        "reactions": gettext("Reactions"),
    }
    teams = state["teams"]
    keeper = {"name": gettext("Goalkeeper"), **teams["goalkeeper"]}
    for card in chain(teams["attackers"], [keeper], teams.get("defenders", ())):
        words |= {
            f"{card['name']}: {parts[key]}": _plain(card[key]) for key in parts if key in card
        }
    words[gettext("Attackers")] = ", ".join(card["name"] for card in teams["attackers"])
    words[gettext("Defense")] = ", ".join(card["name"] for card in teams.get("defenders", ()))
    return words


def _plain(value: object) -> str:
    """A value of the puzzle format, without its brackets and quotes."""
    if isinstance(value, dict):
        members = sorted(value.items(), key=lambda member: (member[0] != "when", member[0]))
        return ", ".join(
            key if it is True else f"{key} {_plain(it)}".strip() for key, it in members
        )
    return "; ".join(map(_plain, value)) if isinstance(value, list) else str(value)
