"""Puzzles coming in and going out: imports, copies and exports."""

import dataclasses
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from django.utils.translation import gettext

from puzzles import rules
from puzzles.models import Puzzle
from puzzles.services import Json, bulk, drafts, schedule
from puzzles.services.drafts import Draft
from rooms.common.refusals import Refusal


def _in_child(task: str, given: bytes) -> bytes:
    command, root = [sys.executable, "-m", "puzzles._file_process", task], Path(__file__).parents[2]
    return subprocess.check_output(command, input=given, cwd=root)


def read(file: BinaryIO) -> list[Draft]:
    """Raises `Refusal` with the place and cause of each fault, one a line."""
    output = _in_child("read", file.read(rules.MAX_FILE_BYTES + 1))
    lines = [json.loads(line) for line in output.splitlines()]
    if problems := [rules.Problem(**line["problem"]) for line in lines if "problem" in line]:
        raise Refusal("bad_file", "\n".join(problem.describe(gettext) for problem in problems))
    return [Draft.from_data(data) for data in lines]


def import_puzzles(contents: list[Draft], *, replace: bool = False) -> Counter[str]:
    """Import all or nothing, as drafts. Returns how many were added, changed and unchanged."""
    slugs = bulk.Rows(["slug"], ([it.slug] for it in contents)).column("slug")
    known = {it.slug: it for it in Puzzle.objects.filter(slug__in=slugs).select_related("latest")}
    added = [it for it in contents if it.slug not in known]
    changed = [(it, old) for it in contents if (old := known.get(it.slug)) and it.changes(old)]
    if changed and not replace:
        text = gettext("A different puzzle already has the slug “%(slug)s”.")
        raise Refusal("slug_taken", "\n".join(text % {"slug": it.slug} for it, _ in changed))
    _refuse_to_reveal([old for it, old in changed if it.listing and not it.listing.daily_only])
    if added or changed:
        drafts.store(added, changed)
    return Counter(added=len(added), changed=len(changed), unchanged=len(known) - len(changed))


def _refuse_to_reveal(to_list: list[Puzzle]) -> None:
    """The list would show a daily-only puzzle at once, before the day that it is scheduled for."""
    secret = Puzzle.objects.filter(pk__in=bulk.ids(to_list), daily_only=True)
    if scheduled := schedule.days_to_come(secret).values_list("version__puzzle__slug", "date"):
        text = gettext("“%(slug)s” is the daily on %(date)s, so it must stay daily-only.")
        lines = (text % {"slug": slug, "date": day} for slug, day in scheduled)
        raise Refusal("scheduled", "\n".join(lines))


def duplicate_all(puzzles: list[Puzzle]) -> list[str]:
    """Returns the slugs of the copies."""
    return drafts.add([_copy_of(puzzle) for puzzle in puzzles])


def _copy_of(puzzle: Puzzle) -> Draft:
    title = gettext("Copy of %(title)s") % {"title": puzzle.title}
    title = title[: rules.MAX_LENGTHS["title"]].strip()
    # The copy of a daily-only puzzle would give it away in the open list.
    listing = rules.Listing(daily_only=puzzle.daily_only)
    return dataclasses.replace(Draft.of(puzzle), title=title, listing=listing)


def summary(outcomes: Counter[str]) -> str:
    return gettext("Added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % outcomes


def export(puzzles: Iterable[Puzzle], file_format: int = 1) -> str:
    """One puzzle as an object, any other number as an array."""
    lines = (json.dumps(_exported(puzzle, file_format)) for puzzle in puzzles)
    return _in_child("write", "\n".join(lines).encode()).decode()


def _exported(puzzle: Puzzle, file_format: int) -> Json:
    data = {"format": file_format, "slug": puzzle.slug, "title": puzzle.title, "hint": puzzle.hint}
    listing = dataclasses.asdict(puzzle.listing) if file_format > 1 else {}
    return data | listing | Draft.of(puzzle).teams
