"""The list of puzzles: the player's progress in each level, and one page of one level."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from django.core.paginator import Paginator

from puzzles import idea_names
from puzzles.models import Level, Version
from puzzles.services import progress
from rooms.accounts.models import Player

PAGE_SIZE = 30


@dataclass(frozen=True)
class Group:
    level: Level
    rows: list[progress.Row]

    @property
    def totals(self) -> dict[str, int]:
        return progress.totals(self.rows)


def _ideas(row: progress.Row) -> list[str]:
    return (row.puzzle.live and row.puzzle.live.ideas) or []


def context(player: Player | None, query: Mapping[str, str]) -> dict[str, object]:
    """With no level or no page asked for, it opens where the next puzzle is."""
    level, page = query.get("level"), query.get("page")
    rows = everything = progress.listing(player)
    if not rows:
        return {"totals": progress.totals(rows)}
    needing = {idea: [it for it in rows if idea in _ideas(it)] for idea in idea_names.NAMES}
    idea = query.get("idea", "")
    idea, rows = (idea, needing[idea]) if needing.get(idea) else ("", rows)
    groups = [Group(key, list(its)) for key, its in groupby(rows, lambda it: it.puzzle.difficulty)]
    upcoming = progress.next_puzzle(rows)
    usual = next(it for it in groups if not upcoming or it.level == upcoming.difficulty)
    group = next((it for it in groups if it.level.name.lower() == level), usual)
    place = next((index for index, row in enumerate(group.rows) if row.puzzle == upcoming), 0)
    shown = Paginator(group.rows, PAGE_SIZE).get_page(page or place // PAGE_SIZE + 1)
    drawn = [row.puzzle.live_id for row in shown] + [upcoming and upcoming.live_id]
    versions = Version.objects.only("teams").in_bulk([pk for pk in drawn if pk])
    return {
        "totals": progress.totals(everything),
        "idea": idea,
        "idea_name": idea_names.NAMES.get(idea),
        "ideas": [(key, idea_names.NAMES[key], len(its)) for key, its in needing.items() if its],
        "filter": f"idea={idea}&" if idea else "",
        "groups": groups,
        "group": group,
        "page": shown,
        "cards": [
            (number, row, versions.get(row.puzzle.live_id))
            for number, row in enumerate(shown, shown.start_index())
        ],
        "next": upcoming,
        "next_version": upcoming and versions.get(upcoming.live_id),
    }
