"""Importing a file of several games, and downloading one."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from games.records import Record, read_records
from rooms.accounts import merging, steps
from rooms.archive.models import ImportBatch, ImportedGame
from rooms.archive.services import batches, importing, reading
from tests.support.history import beat, begin, browser_of
from tests.support.rooms import guest


def games(count, comment=""):
    return "".join(f'[Round "{n}"]\n1. e2 {{{comment}}} e8 *\n\n' for n in range(count))


def upload(player, text, encoding="utf-8"):
    file = SimpleUploadedFile("games.txt", text.encode(encoding))
    return browser_of(player).post("/games/import/", {"file": file})


@pytest.fixture
def work(monkeypatch):
    monkeypatch.setattr(batches.deletion, "pause_for_other_writers", lambda: None)

    def work(turns=1000):
        for _ in range(turns):
            if batches.QUEUE.waiting().exists():
                batches.work()

    return work


def test_a_few_games_are_imported_at_once_and_a_bad_one_is_given_back(ann, bob):
    link = upload(ann, "1. e2 e8 2. e3\n\n1. e2 e5 {<b>}\n\n1. e8 e2").url
    assert [game.moves for game in ImportedGame.objects.order_by("pk")] == ["e2 e8 e3", "e2 e8"]
    page = browser_of(ann).get(link).text
    for words in ("Imported: 2 of 3.", "Game 2:</b> Move 2, “e5”", "e5 {&lt;b&gt;}", "on e9"):
        assert words in page
    assert browser_of(bob).get(link).status_code == 302


def test_a_thousand_games_in_2_mb_are_imported_in_batches(ann, work):
    text = games(1000, "x" * 2050) + "{é}"
    assert 2_070_000 < len(text) < reading.MAX_BYTES
    link = upload(ann, text).url
    assert not ImportedGame.objects.exists()
    work(2)
    assert 0 < ImportedGame.objects.count() <= 25
    assert upload(ann, text).url == link
    work()
    stored = ImportedGame.objects.order_by("pk")
    assert [game.tags["Round"] for game in stored] == [str(n) for n in range(1000)]
    assert stored.last().notes["2"]["comment"] == "é"
    assert "Imported: 1000 of 1000." in browser_of(ann).get(link).text


def test_more_than_a_thousand_games_are_refused_with_the_limit(ann, work):
    response = upload(ann, games(1001))
    assert (response.status_code, "up to 1,000 games" in response.context["error"]) == (400, True)
    link = upload(ann, games(1001, "x" * 300)).url
    work()
    assert "over 1,000 games" in browser_of(ann).get(link).text
    assert not ImportedGame.objects.exists()


def test_a_short_file_does_not_wait_for_another_players_long_one(ann, bob, work):
    upload(ann, games(200))
    upload(bob, games(30))
    work(4)
    assert (ann.imported_games.count(), bob.imported_games.count()) == (50, 30)


def test_equal_games_of_one_file_are_all_kept_and_the_file_again_adds_none(ann, work):
    for _ in range(2):
        upload(ann, "1. e2 e8 *\n" * 30)
        work()
        assert ImportedGame.objects.count() == 30


def test_a_batch_whose_worker_died_is_imported_once(ann, work):
    upload(ann, games(30))
    lost = batches.QUEUE.claim()
    ImportBatch.objects.update(touched_at=F("touched_at") - timedelta(minutes=1))
    batches.sweep()
    work()
    batches._import(lost)
    assert ImportedGame.objects.count() == 30


def test_an_import_follows_a_guest_who_signs_in_and_stops_with_a_deleted_account(ann, work):
    visitor = guest()
    link = upload(visitor, games(60)).url
    running = batches.QUEUE.claim()
    merging.merge(visitor, ann)
    batches._import(running)
    assert "Imported: 25 of 60." in browser_of(ann).get(link).text
    assert ann.imported_games.count() == 25
    steps.player_erasing.run(ann)
    work()
    assert (ImportedGame.objects.count(), ImportBatch.objects.count()) == (0, 0)


def test_the_report_is_kept_for_a_day(ann):
    upload(ann, games(2))
    for age, kept in ((23, 1), (2, 0)):
        ImportBatch.objects.update(asked_at=F("asked_at") - timedelta(hours=age))
        batches.delete_old()
        assert (ImportBatch.objects.count(), ImportedGame.objects.count()) == (kept, 2)


def test_all_of_a_players_games_that_have_moves_come_as_one_file(ann, bob, client):
    beat(bob, ann, "e2", "e8")
    begin(ann, bob)
    begin(ann, bob, "d1")
    begin(bob, guest(), "f1")
    importing.store(ann, Record(("a1h",)))
    importing.store(ann, Record((), {"FEN": "/ / e1 e9 / 1 1 / 1"}))
    text = browser_of(ann).get("/games/records.txt").text
    found = [(it.players, it.moves, it.result) for it in read_records(text)]
    assert found == [
        (("Bob", "Ann"), ("e2", "e8"), "1-0"),
        (("Ann", "Bob"), ("d1",), None),
        (("", ""), ("a1h",), None),
    ]
    assert client.get("/games/records.txt").text == ""
