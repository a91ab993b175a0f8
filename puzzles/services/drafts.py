"""Storing drafts, one from the editor or thousands from a file, in the same few statements."""

import json
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext

from puzzles import rules
from puzzles.models import Job, Puzzle, Version
from puzzles.services import bulk, jobs
from rooms.common.refusals import Refusal

# On SQLite, CROSS JOIN keeps the given rows as the outer loop, so the others are found by index.
_WITH_PUZZLE = "CROSS JOIN puzzles_puzzle p WHERE p.slug = given.slug"
_WITH_VERSION = (
    "CROSS JOIN puzzles_puzzle p CROSS JOIN puzzles_version v "
    "WHERE p.slug = given.slug AND v.puzzle_id = p.id AND v.number = given.number"
)
_TEAMS: tuple[str, ...] = ("attackers", "goalkeeper", "defenders")
_TEXTS = {name: f"given.{name}" for name in ("slug", "title", "hint")}
_LISTING = {"level": "given.level", "order": "given.place", "daily_only": "given.daily_only"}
_UPDATE_PUZZLE = "ON CONFLICT (slug) DO UPDATE SET " + ", ".join(
    f'"{name}" = excluded."{name}"' for name in ("title", "hint", "latest_id", *_LISTING)
)
# The stored teams under the heading of `Version.parsed`. Joining text saves parsing them again.
_HEADING = '{"puzzle": {"format": 1, "slug": "teams", "title": "Teams", '
_QUESTION = f"'{_HEADING}' || substr(CAST(v.teams AS text), 2) || '}}'"


@dataclass(frozen=True)
class Draft:
    """A puzzle that the rules have checked."""

    slug: str
    title: str
    hint: str
    teams: dict[str, Any]
    # None leaves a stored puzzle's as it is.
    listing: rules.Listing | None = None

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Draft":
        assert puzzle.latest is not None
        return cls(puzzle.slug, puzzle.title, puzzle.hint, puzzle.latest.teams)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Draft":
        """From what `rules.to_data` gives."""
        teams = {key: data[key] for key in _TEAMS if key in data}
        listing = None
        if data["format"] > 1:
            listing = rules.Listing(data.get("difficulty"), data["order"], "daily_only" in data)
        return cls(data["slug"], data["title"], data.get("hint", ""), teams, listing)

    def changes(self, puzzle: Puzzle) -> bool:
        is_listed_alike = self.listing in (None, puzzle.listing)
        return not is_listed_alike or replace(self, listing=None) != Draft.of(puzzle)


def free_slug(slug: str, taken: set[str]) -> str:
    stem = slug[: rules.MAX_LENGTHS["slug"] - 6]
    slugs = (f"{stem}-{n}" if n > 1 else slug for n in count(1))
    return next(each for each in slugs if each not in taken)


def add(drafts: list[Draft]) -> list[str]:
    """Store new puzzles, each under the nearest slug that is free. Returns those slugs."""
    taken, added = set(Puzzle.objects.values_list("slug", flat=True)), []
    for draft in drafts:
        added.append(replace(draft, slug=free_slug(draft.slug, taken)))
        taken.add(added[-1].slug)
    store(added, [])
    return [draft.slug for draft in added]


def store(added: list[Draft], changed: list[tuple[Draft, Puzzle]]) -> None:
    """Store all or none, and have them solved. Each changed one comes with what it replaces."""
    chosen = _versions_for(added, changed)
    seen = {puzzle.slug: puzzle.latest_id for _, puzzle in changed}
    kept = {version.pk for _, version in chosen}

    old_puzzles = Puzzle.objects.filter(pk__in=bulk.ids(it for _, it in changed))
    left_behind = bulk.id_list([pk for pk in seen.values() if pk and pk not in kept])
    new_puzzles = bulk.Rows([*_TEXTS], ([it.slug, it.title, it.hint] for it in added))
    # As text, which SQLite can pass along without parsing it.
    unsaved = ([it.slug, v.number, json.dumps(it.teams)] for it, v in chosen if not v.pk)
    new_versions = bulk.Rows(["slug", "number", "teams"], unsaved)
    listings = {puzzle.slug: puzzle.listing for _, puzzle in changed}
    latest = bulk.Rows(
        [*_TEXTS, "number", "level", "place", "daily_only"],
        (
            [it.slug, it.title, it.hint, v.number, *_listed(it.listing or listings.get(it.slug))]
            for it, v in chosen
        ),
    )
    unproven = [(it, v) for it, v in chosen if not v.is_proven]
    to_prove = bulk.Rows(["slug", "number"], ([it.slug, v.number] for it, v in unproven))
    old_jobs = Job.objects.filter(version__in=bulk.ids(v for _, v in unproven if v.pk))
    try:
        with transaction.atomic():
            locked = old_puzzles.select_for_update().order_by("pk")
            if dict(locked.values_list("slug", "latest")) != seen:
                raise Refusal("stale", gettext("Someone changed one of the puzzles just now."))
            _keep_texts(Version.objects.filter(pk__in=left_behind, published_at__isnull=False))
            bulk.insert(Puzzle(), _TEXTS, new_puzzles)
            columns = {"puzzle_id": "p.id", "number": "given.number", "teams": "given.teams"}
            bulk.insert(Version(), columns, new_versions, _WITH_PUZZLE)
            columns = _TEXTS | _LISTING | {"latest_id": "v.id"}
            bulk.insert(Puzzle(), columns, latest, f"{_WITH_VERSION} {_UPDATE_PUZZLE}")
            # Nobody but staff has played the drafts that these replace. Their solves stop too.
            bulk.delete_cascading(Version.objects.filter(pk__in=left_behind, published_at=None))
            old_jobs.exclude(status__in=[Job.Status.WAITING, Job.Status.RUNNING]).delete()
            columns = {"version_id": "v.id", "question": bulk.as_json(_QUESTION)}
            rest = f"{_WITH_VERSION} ON CONFLICT (version_id) DO NOTHING"
            bulk.insert(Job(kind=Job.Kind.SOLVE), columns, to_prove, rest)
            jobs.AUTHORING.wake()
    except IntegrityError:
        raise Refusal("slug_taken", gettext("Someone took one of the slugs just now.")) from None


def _listed(listing: rules.Listing | None) -> tuple[int | None, int, bool]:
    listing = listing or rules.Listing()
    level = rules.DIFFICULTIES.index(listing.difficulty) if listing.difficulty else None
    return level, listing.order, listing.daily_only


def _keep_texts(versions: QuerySet[Version]) -> None:
    """Players go on seeing these teams, so the title and hint of newer ones must not reach them."""
    puzzle = Puzzle.objects.filter(pk=OuterRef("puzzle"))
    versions.update(title=Subquery(puzzle.values("title")), hint=Subquery(puzzle.values("hint")))


def _versions_for(
    added: list[Draft], changed: list[tuple[Draft, Puzzle]]
) -> list[tuple[Draft, Version]]:
    """For each draft, the version that has its teams already, or else the next one, unsaved."""
    known = {puzzle.pk: [puzzle.latest] if puzzle.latest else [] for _, puzzle in changed}
    older = Version.objects.filter(puzzle__in=bulk.id_list([*known]))
    for version in older.exclude(puzzle__latest=F("pk")):
        known[version.puzzle_id].append(version)
    unsaved = cache(lambda number: Version(number=number))
    chosen = [(draft, unsaved(1)) for draft in added]
    for draft, puzzle in changed:
        same = next((it for it in known[puzzle.pk] if it.teams == draft.teams), None)
        last = max((it.number for it in known[puzzle.pk]), default=0)
        chosen.append((draft, same or unsaved(last + 1)))
    return chosen
