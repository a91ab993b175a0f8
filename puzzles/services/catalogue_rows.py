"""Publishes puzzles that come with the solver's findings, such as the shipped catalogue."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from puzzles import rules
from puzzles.catalogue import _files as files
from puzzles.models import Level, LoadedEntry, Puzzle, Version
from puzzles.services import Json, bulk
from puzzles.services.drafts import Draft

# After the place that staff's own puzzles get, so that the site uses theirs first.
FOR_THE_DAILY = {"daily_only": True, "order": 2000}


def load_catalogue() -> int:
    """Publish the entries that this database has never seen, and return how many there were."""
    open_rows = files.open_rows()
    rows = open_rows + [row | FOR_THE_DAILY for row in files.daily_rows()]
    seen = set(LoadedEntry.objects.values_list("slug", flat=True))
    rows = [row for row in rows if row["puzzle"]["slug"] not in seen]
    _rate_older_entries(open_rows)
    # Of two servers that start together, one makes these rows.
    with suppress(IntegrityError), transaction.atomic():
        LoadedEntry.objects.bulk_create(LoadedEntry(row["puzzle"]["slug"]) for row in rows)
        taken = set(Puzzle.objects.values_list("slug", flat=True)) if rows else set()
        return publish([row for row in rows if row["puzzle"]["slug"] not in taken])
    return 0


def publish(rows: list[Json]) -> int:
    contents = [Draft.from_data(row["puzzle"]) for row in rows]
    puzzles = Puzzle.objects.bulk_create(map(_puzzle, contents, rows))
    Version.objects.bulk_create(map(_version, puzzles, contents, rows))
    only = Subquery(Version.objects.filter(puzzle=OuterRef("pk")).values("pk"))
    return Puzzle.objects.filter(pk__in=bulk.ids(puzzles)).update(latest=only, live=only)


def _puzzle(content: Draft, row: Json) -> Puzzle:
    level = rules.DIFFICULTIES.index(row["difficulty"]) if "difficulty" in row else None
    return Puzzle(
        slug=content.slug,
        title=content.title,
        hint=content.hint,
        level=Level.LESSON if row.get("lesson") else level,
        order=row["order"],
        daily_only=row.get("daily_only", False),
    )


def _version(puzzle: Puzzle, content: Draft, row: Json) -> Version:
    return Version(
        puzzle=puzzle,
        number=1,
        teams=content.teams,
        solved=True,
        par=row["par"],
        solution={"placement": row["placement"], "actions": row["actions"]},
        report={"lines": row["lines"]},
        ideas=row["ideas"],
        rating=row["rating"],
        published_at=timezone.now(),
    )


def _rate_older_entries(rows: list[Json]) -> None:
    """A release from before ratings loaded these without one."""
    shipped = {row["slug"]: row for row in rows}
    unrated = Version.objects.filter(number=1, puzzle__slug__in=shipped, rating=None)
    for pk, slug, teams in unrated.values_list("pk", "puzzle__slug", "teams"):
        if Draft.from_data((row := shipped[slug])["puzzle"]).teams == teams:
            unrated.filter(pk=pk).update(ideas=row["ideas"], rating=row["rating"])
