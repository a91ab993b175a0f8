import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from puzzles import catalogue, rules
from puzzles.models import Job, Level, Puzzle, Version
from puzzles.services import authoring, catalogue_rows, schedule
from tests.puzzles.web.support import (
    Tab,
    daily_only,
    draft,
    prove,
    published,
    remove_defenders,
    trap,
)


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(data, name="in.json"):
        (tmp_path / name).write_bytes(
            data if isinstance(data, bytes) else json.dumps(data).encode()
        )
        return tmp_path / name

    return save


@pytest.mark.django_db(transaction=True)
def test_migrating_publishes_the_catalogue_without_solving_anything(client):
    run("migrate")
    entries = catalogue.entries()
    loaded = [(it.slug, it.live.par, it.level == Level.LESSON) for it in Puzzle.objects.all()]
    loaded, for_the_daily = loaded[: len(entries)], loaded[len(entries) :]
    assert [slug for slug, *_ in for_the_daily] == [it.puzzle.slug for it in catalogue.dailies()]
    assert loaded == [(entry.puzzle.slug, entry.par, entry.lesson) for entry in entries]
    assert not Job.objects.exists()
    last = entries[-1]
    tab = Tab(Puzzle.objects.get(slug=last.puzzle.slug)).play(
        last.solution.actions, last.solution.placement
    )
    assert tab.state["best"]["moves"] == last.par


def test_loading_again_keeps_edits_and_deletions():
    catalogue_rows.load_catalogue()
    edited, renamed, deleted = Puzzle.objects.all()[:3]
    edited.title = "Mine now"
    edited.save()
    remove_defenders(edited)
    Puzzle.objects.filter(pk=renamed.pk).update(slug="renamed")
    deleted.delete()
    before = list(Puzzle.objects.values())
    assert run("puzzle_load") == "New puzzles: 0.\n"
    assert list(Puzzle.objects.values()) == before


def test_loading_adds_new_entries_and_leaves_a_slug_that_staff_took():
    mine = draft(slug=catalogue.entries()[0].puzzle.slug)
    assert catalogue_rows.load_catalogue() == len(catalogue.entries() + catalogue.dailies()) - 1
    assert Puzzle.objects.get(slug=mine.slug).title == "The trap"


def test_entries_that_were_loaded_before_ratings_get_theirs():
    catalogue_rows.load_catalogue()
    shipped = Version.objects.filter(puzzle__slug="only-once")
    before = list(shipped.values())
    shipped.update(ideas=None, rating=None)
    run("puzzle_load")
    assert list(shipped.values()) == before


def test_format_2_gives_the_same_site_and_format_1_leaves_the_listing_alone(save):
    draft(slug="plain")
    draft()
    Puzzle.objects.filter(slug="trap").update(level=Level.LESSON, order=0, daily_only=True)
    listed = Puzzle.objects.values_list("slug", "level", "order", "daily_only")
    before = list(listed.all())
    old, new = (
        save(run("puzzle_export", *it).encode(), f"{len(it)}") for it in ([], ["--format=2"])
    )
    assert {it["format"] for it in json.loads(old.read_text())} == {1}
    assert run("puzzle_import", old).endswith("Unchanged: 2.\n")
    run("puzzle_import", "--replace", save(trap(defenders=[])))
    assert list(listed.all()) == before
    Puzzle.objects.all().delete()
    run("puzzle_import", new)
    assert list(listed.all()) == before
    Puzzle.objects.update(level=Level.HARD, order=7, daily_only=False)
    assert "Changed: 2" in run("puzzle_import", "--replace", new)
    assert list(listed.all()) == before


def test_an_import_does_not_put_a_scheduled_daily_into_the_list(save):
    schedule.add(secret := daily_only("trap"), date(2099, 1, 2))
    with pytest.raises(CommandError, match="“trap” is the daily on 2099-01-02"):
        run("puzzle_import", "--replace", save(trap(format=2)))
    secret.refresh_from_db()
    assert secret.daily_only


def test_a_replaced_title_and_hint_wait_for_their_teams(save, client):
    puzzle = published(hint="Old hint.")
    for title in ("Newer", "Newest"):
        changed = trap(title=title, hint="New hint.", defenders=[])
        run("puzzle_import", "--replace", save(changed))
    tab = Tab(puzzle)
    assert "The trap" in tab.page.text
    assert "Newe" not in tab.page.text + client.get("/puzzles/").text
    assert tab.hint()["text"].startswith("Old hint.")
    authoring.publish(prove(Puzzle.objects.get()))
    tab = Tab(puzzle)
    assert "Newest" in tab.page.text
    assert tab.hint()["text"].startswith("New hint.")


def test_an_export_comes_back_the_same(save):
    originals = [trap(slug="one", hint="Ünïcode ⚽"), trap(slug="two")]
    assert run("puzzle_import", save(originals)) == "Added: 2. Changed: 0. Unchanged: 0.\n"
    assert not Puzzle.objects.filter(live__isnull=False).exists()
    assert Job.objects.count() == 2
    exported = run("puzzle_export").encode()
    assert rules.read_puzzles(exported) == [rules.parse_puzzle(data) for data in originals]
    assert run("puzzle_import", save(exported)) == "Added: 0. Changed: 0. Unchanged: 2.\n"
    assert json.loads(run("puzzle_export", "two"))["slug"] == "two"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_export_is_utf8_whatever_the_terminal_uses(monkeypatch, encoding):
    draft(title="Café ⚽")
    terminal = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    call_command("puzzle_export", "trap")
    assert rules.read_puzzle(terminal.buffer.getvalue()).title == "Café ⚽"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_people_save_it_gives_the_same_puzzle(save, encoding):
    draft()
    text = json.dumps(trap(), indent=2).replace("\n", "\r\n").replace('"D6"', '" d6 "')
    text = text.replace("finisher", "Finisher").replace("backward", "BACKWARD")
    assert run("puzzle_import", save(text.encode(encoding))).endswith("Unchanged: 1.\n")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            [trap(slug="b"), trap(goalkeeper={"square": "Z9"})],
            "puzzle 2, goalkeeper.square: Expected a square",
        ),
        (b'{\n"format": 1,,', "line 2, column 13"),
        (b" " * (rules.MAX_FILE_BYTES + 1), "larger than 5 MB"),
        (b"[" * 100_000, "nested"),
        (trap(slug="good", title="Another"), "Another file has"),
    ],
    ids=["field", "syntax", "size", "depth", "twice"],
)
def test_a_broken_file_names_place_and_cause_and_imports_nothing(save, data, words):
    with pytest.raises(CommandError, match=f"bad.json: .*{words}"):
        run("puzzle_import", save(trap(slug="good")), save(data, "bad.json"))
    assert not Puzzle.objects.exists()


def test_an_import_changes_a_puzzle_only_when_told_to_and_never_its_live_version(puzzle, save):
    file = save([trap(slug="new"), trap(defenders=[])])
    with pytest.raises(CommandError, match="\nA different puzzle already has the slug “trap”"):
        run("puzzle_import", file)
    assert (Puzzle.objects.count(), puzzle.versions.count()) == (1, 1)
    assert run("puzzle_import", file, "--replace") == "Added: 1. Changed: 1. Unchanged: 0.\n"
    puzzle.refresh_from_db()
    assert (puzzle.live.number, puzzle.latest.number) == (1, 2)


def test_missing_files_and_slugs_are_named(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.json: No such file"):
        run("puzzle_import", tmp_path / "gone.json")
    with pytest.raises(CommandError, match="'gone'"):
        run("puzzle_export", "gone")
    with pytest.raises(CommandError, match="Cannot write"):
        run("puzzle_export", "--output", tmp_path)
