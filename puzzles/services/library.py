"""Puzzles coming in and going out: the shipped catalogue, imports and exports."""

from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext

from puzzles import catalogue, rules
from puzzles.models import Level, LoadedEntry, Puzzle
from puzzles.services import authoring


@transaction.atomic
def load_catalogue() -> int:
    """Publish the entries that this database has never seen, and return how many there were."""
    seen = set(LoadedEntry.objects.values_list("slug", flat=True))
    entries = enumerate(catalogue.entries(), 1)
    return sum(_load(entry, place) for place, entry in entries if entry.puzzle.slug not in seen)


def _load(entry: catalogue.Entry, place: int) -> bool:
    content = entry.puzzle
    # Of two servers that start together, one makes this row.
    _row, is_first = LoadedEntry.objects.get_or_create(slug=content.slug)
    if not is_first or Puzzle.objects.filter(slug=content.slug).exists():
        return False
    puzzle = Puzzle.objects.create(
        slug=content.slug,
        title=content.title,
        hint=content.hint,
        level=Level.LESSON if entry.lesson else None,
        order=place * 10,
    )
    puzzle.latest = puzzle.live = puzzle.versions.create(
        number=1,
        teams=authoring.teams_of(content),
        solved=True,
        par=entry.par,
        solution={"placement": entry.solution.placement, "actions": list(entry.solution.actions)},
        report={"lines": entry.line_count},
        published_at=timezone.now(),
    )
    puzzle.save()
    return True


def read(file: BinaryIO) -> list[rules.Puzzle]:
    """Raises `Refused` with the place and cause of each fault, one a line."""
    try:
        return rules.read_puzzles(file.read(rules.MAX_FILE_BYTES + 1))
    except rules.InvalidPuzzle as error:
        lines = (problem.describe(gettext) for problem in error.problems)
        raise authoring.Refused("\n".join(lines)) from None


def import_puzzles(contents: list[rules.Puzzle], *, replace: bool = False) -> Counter[str]:
    """Import all or nothing, as drafts. Returns how many were added, changed and unchanged."""
    try:
        with transaction.atomic():
            outcomes = {content.slug: _import(content) for content in contents}
            clashes = [slug for slug, outcome in outcomes.items() if outcome == "changed"]
            if clashes and not replace:
                text = gettext("slug: A different puzzle is already called “%(slug)s”.")
                raise authoring.Refused("\n".join(text % {"slug": slug} for slug in clashes))
    except IntegrityError:
        raise authoring.Refused(gettext("Someone took one of the slugs just now.")) from None
    return Counter(outcomes.values())


def _import(content: rules.Puzzle) -> str:
    puzzle = Puzzle.objects.filter(slug=content.slug).first()
    if puzzle is None:
        authoring.create_draft(content)
        return "added"
    if rules.to_data(authoring.content_of(puzzle)) == rules.to_data(content):
        return "unchanged"
    puzzle.title, puzzle.hint = content.title, content.hint
    puzzle.save(update_fields=["title", "hint"])
    authoring.set_teams(puzzle, authoring.teams_of(content))
    return "changed"


def summary(outcomes: Counter[str]) -> str:
    return gettext("Added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % outcomes


def export(puzzles: Iterable[Puzzle]) -> str:
    """One puzzle as an object, any other number as an array."""
    contents = [authoring.content_of(puzzle) for puzzle in puzzles]
    return rules.dump_puzzle(contents[0]) if len(contents) == 1 else rules.dump_puzzles(contents)
