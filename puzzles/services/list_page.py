"""The list of puzzles: the player's progress in each level, and one page of one level."""

from dataclasses import dataclass
from itertools import groupby

from django.core.paginator import Paginator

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


def context(player: Player | None, level: str | None, page: str | None) -> dict[str, object]:
    """With no level or no page asked for, it opens where the next puzzle is."""
    rows = progress.listing(player)
    if not rows:
        return {"totals": progress.totals(rows)}
    groups = [Group(key, list(its)) for key, its in groupby(rows, lambda it: it.puzzle.difficulty)]
    upcoming = progress.next_puzzle(rows)
    usual = next(it for it in groups if not upcoming or it.level == upcoming.difficulty)
    group = next((it for it in groups if it.level.name.lower() == level), usual)
    place = next((index for index, row in enumerate(group.rows) if row.puzzle == upcoming), 0)
    shown = Paginator(group.rows, PAGE_SIZE).get_page(page or place // PAGE_SIZE + 1)
    drawn = [row.puzzle.live_id for row in shown] + [upcoming and upcoming.live_id]
    versions = Version.objects.only("teams").in_bulk([pk for pk in drawn if pk])
    return {
        "totals": progress.totals(rows),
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
