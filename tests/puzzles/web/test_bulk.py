"""Thousands of puzzles cost the statements of one, and no parsing in the web process."""

import json
from unittest.mock import Mock

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, connection, transaction

from puzzles import rules
from puzzles.days import today
from puzzles.models import Attempt, Daily, Job, Puzzle, Score, Version
from puzzles.services import authoring, daily, drafts, library
from rooms.common import queues
from rooms.common.refusals import Refusal
from tests.puzzles.web.bulk import life_of, read, statements
from tests.puzzles.web.support import (
    LONG_LINE,
    PAR_LINE,
    Tab,
    admin_url,
    draft,
    prove,
    remove_defenders,
    trap,
    work_off,
)


def act_on_all(client, action, **fields):
    form = {"action": action, "select_across": 1, "_selected_action": 1, **fields}
    return client.post(admin_url("puzzle_changelist"), form, follow=True)


def test_many_puzzles_take_as_many_queries_as_two():
    assert life_of(60) == life_of(2)


def test_the_admin_imports_and_acts_on_2000_puzzles_in_a_few_queries(admin_client, monkeypatch):
    data = json.dumps([trap(slug=f"p{n}", defenders=[]) for n in range(2000)]).encode()
    monkeypatch.setattr(queues, "send", wake := Mock())
    monkeypatch.setattr(rules._parse, "_Parser", Mock(side_effect=AssertionError("parsed here")))
    form = {"file": SimpleUploadedFile("in.json", data)}
    assert statements(admin_client.post, admin_url("import_file"), form) < 30
    assert (Puzzle.objects.count(), Job.objects.count(), wake.call_count) == (2000, 2000, 1)

    Version.objects.filter(pk__in=Version.objects.all()[:1980]).update(solved=True, par=2)
    page = act_on_all(admin_client, "publish").text
    assert page.count("no proven par for its present content") == 10
    assert "10 more have no proven par." in page
    assert "Done: 1980 puzzles." in page
    assert LogEntry.objects.count() == 1980
    assert len(act_on_all(admin_client, "export").json()) == 2000
    assert statements(act_on_all, admin_client, "unpublish") < 60
    assert statements(act_on_all, admin_client, "duplicate") < 60
    assert Puzzle.objects.filter(live=None).count() == 4000


def test_an_imported_puzzle_is_stored_and_solved_like_one_from_the_editor():
    edited = draft(slug="edited")
    library.import_puzzles(read(trap()))
    jobs = Job.objects.values("kind", "status", "question", "answer", "runs")
    assert jobs[0] == jobs[1]
    edited.delete()
    work_off("puzzles")
    assert Puzzle.objects.get().latest.par == 4


@pytest.mark.parametrize(
    ("meddle", "words"),
    [
        (lambda: draft(slug="new"), "took one"),
        (lambda: remove_defenders(Puzzle.objects.get()), "changed one"),
    ],
    ids=["added", "edited"],
)
def test_an_import_that_another_author_overtakes_stores_nothing(monkeypatch, meddle, words):
    draft()

    def store_after_the_other_author(*plan):
        monkeypatch.undo()
        meddle()
        drafts.store(*plan)

    monkeypatch.setattr(drafts, "store", store_after_the_other_author)
    contents = read(trap(slug="first"), trap(title="Mine"), trap(slug="new"))
    with pytest.raises(Refusal, match=words):
        library.import_puzzles(contents, replace=True)
    assert not Puzzle.objects.filter(slug="first").exists()
    assert Puzzle.objects.get(slug="trap").title == "The trap"


def test_an_import_that_fails_at_its_last_step_stores_nothing(monkeypatch):
    monkeypatch.setattr(queues, "send", Mock(side_effect=OSError))
    with pytest.raises(OSError):  # noqa: PT011
        library.import_puzzles(read(trap()))
    assert not Puzzle.objects.exists()


def test_deleting_a_puzzle_costs_the_same_however_often_it_was_played(admin_client, puzzle):
    url = admin_url("puzzle_delete", puzzle.pk)
    Tab(puzzle).play(PAR_LINE)
    few = statements(admin_client.get, url)
    for _ in range(4):
        Tab(puzzle).play(PAR_LINE)
    assert statements(admin_client.get, url) == few
    assert "Attempts: 5" in admin_client.get(url).text
    other = draft(slug="other")
    assert statements(admin_client.post, url, {"post": "yes"}) < 25
    assert list(Version.objects.all()) == [other.latest]
    assert not Attempt.objects.exists()
    assert not Score.objects.exists()
    assert "deleted 1 puzzle" in act_on_all(admin_client, "delete_selected", post="yes").text
    assert not Job.objects.exists()


def test_a_replaced_draft_goes_with_its_test_play_and_hints(admin_client):
    puzzle = prove(draft())
    Tab(admin_url("test_play", puzzle.pk), admin_client).play(LONG_LINE[:3]).send("hint")
    assert Job.objects.get().kind == "hint"
    remove_defenders(puzzle)
    assert list(Job.objects.values_list("kind", "version")) == [("solve", puzzle.latest_id)]
    assert (Version.objects.count(), Attempt.objects.count()) == (1, 0)
    connection.check_constraints()


def test_the_database_itself_keeps_todays_daily_from_a_deletion(puzzle):
    daily.puzzle_of(today())
    with pytest.raises(IntegrityError), transaction.atomic():  # noqa: PT012
        authoring.delete_all([puzzle])
        connection.check_constraints()


def test_deleting_in_bulk_knows_every_model_that_refers_to_what_it_deletes():
    deleted = {Puzzle, Version, Attempt, Score, Daily, Job}
    for model in deleted:
        fields = model._meta.get_fields(include_hidden=True)
        assert {it.related_model for it in fields if it.auto_created and it.is_relation} <= deleted
