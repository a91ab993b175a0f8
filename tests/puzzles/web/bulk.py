"""Staff's work on many puzzles at once. It runs on either database, so it needs no fixture."""

import io
import json
from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles import rules
from puzzles.days import today
from puzzles.models import Attempt, Daily, Job, Puzzle, Score, Version
from puzzles.services import authoring, library
from rooms.accounts.models import Player
from tests.puzzles.web.support import trap

TEXT = """It's 100% "%s" \\ ⚽ ?"""


def read(*puzzles):
    return library.read(io.BytesIO(json.dumps(puzzles).encode()))


def statements(work, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        work(*arguments, **options)
    return len(queries)


def life_of(size):
    """Import, replace, publish, copy and delete `size` puzzles. Returns each step's queries."""
    slugs = [f"bulk-{n}" for n in range(size)]
    puzzles = Puzzle.objects.filter(slug__startswith="bulk-").select_related("latest")
    versions = Version.objects.filter(puzzle__in=puzzles)
    jobs = Job.objects.filter(version__in=versions)
    first = read(*(trap(slug=slug, title=TEXT) for slug in slugs))
    second = read(*(trap(slug=slug, hint=TEXT, defenders=[]) for slug in slugs))

    counts = {"add": statements(library.import_puzzles, first)}
    assert [(it.slug, it.title, it.order) for it in puzzles.all()] == [
        (slug, TEXT, 1000) for slug in slugs
    ]
    question = {"puzzle": rules.to_data(rules.parse_puzzle(trap(slug="teams", title="Teams")))}
    assert [(it.kind, it.is_owed, it.question, it.answer) for it in jobs.all()] == size * [
        ("solve", True, question, None)
    ]
    assert library.import_puzzles(first)["unchanged"] == size

    counts["replace"] = statements(library.import_puzzles, second, replace=True)
    assert {(it.hint, it.latest.number) for it in puzzles.all()} == {(TEXT, 2)}
    assert (versions.count(), jobs.count()) == (size, size)
    assert "defenders" not in jobs.first().question["puzzle"]

    versions.update(solved=True, par=2)
    counts["publish"] = statements(authoring.publish_all, list(puzzles.all()))
    player, day = Player.objects.create(), today() + timedelta(days=900)
    Attempt.objects.bulk_create(Attempt(player=player, version=it) for it in versions.all())
    Score.objects.bulk_create(Score(player=player, version=it) for it in versions.all())
    Job.objects.create(kind="hint", status="done", attempt=Attempt.objects.last(), question={})
    Daily.objects.create(date=day, version=puzzles.first().live)

    # A published version stays when it is replaced, and returns with its teams.
    library.import_puzzles(first, replace=True)
    assert {(it.live.number, it.latest.number) for it in puzzles.select_related("live")} == {(2, 3)}
    jobs.update(status="failed")
    counts["restore"] = statements(library.import_puzzles, second, replace=True)
    assert list(versions.values_list("number", flat=True)) == size * [2]
    assert list(jobs.values_list("status", flat=True)) == size * ["waiting"]

    library.import_puzzles(first, replace=True)
    versions.filter(number=3).update(solved=True, par=4)
    assert len(authoring.publish_all(list(puzzles.all()))) == size
    assert Daily.objects.get(date=day).version == puzzles.first().latest

    counts["export"] = statements(lambda: library.export(puzzles.all()))
    counts["copy"] = statements(library.duplicate_all, list(puzzles.all()))
    assert puzzles.filter(title=f"Copy of {TEXT}", live=None).count() == size
    counts["unpublish"] = statements(authoring.unpublish_all, list(puzzles.all()), [str(day)])
    assert not puzzles.exclude(live=None).exists()
    assert not Daily.objects.filter(date=day).exists()
    counts["delete"] = statements(authoring.delete_all, list(puzzles.all()))
    assert not puzzles.exists()
    connection.check_constraints()
    player.delete()
    return counts
