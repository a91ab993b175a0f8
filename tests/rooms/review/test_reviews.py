"""From asking for a review to reading it, with a scripted engine."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.common import leased_jobs, limits
from rooms.review.models import Opinion, Review
from rooms.review.services import jobs, worker
from rooms.services import commands, endings, seating
from tests.support.history import account, beat, begin
from tests.support.programs import wait_for
from tests.support.rooms import Match

BLUNDER = {
    "ply": 2,
    "grade": "blunder",
    "better": "e2h",
    "better_line": ["e2h", "d2"],
    "refutation": ["e3"],
    "reason": "e2h would have added 1 step to Blue's route.",
}


def start(browser, game):
    return browser.post(f"/game/{game.code}/review/start/", {}, content_type="application/json")


def progress(browser, game):
    return browser.get(f"/game/{game.code}/review/progress/").json()


def fall_silent():
    Review.objects.update(touched_at=F("touched_at") - leased_jobs.LEASE)


@pytest.fixture
def sweep(django_capture_on_commit_callbacks):
    def run():
        with django_capture_on_commit_callbacks(execute=True):
            jobs.sweep()

    return run


@pytest.fixture
def finished(ann):
    return beat(ann, account("Bob"), "e2", "e8")


@pytest.mark.parametrize("kind", ["finished", "imported"])
def test_a_game_is_reviewed_once_and_read_from_then_on(
    request, kind, browser, client, search, queued, django_capture_on_commit_callbacks
):
    game = request.getfixturevalue(kind)
    assert browser.get(f"/game/{game.code}/review/").context["start"]["review"]["status"] == "new"
    with django_capture_on_commit_callbacks(execute=True):
        assert start(browser, game).json()["status"] == "waiting"
        assert start(client, game).json()["status"] == "waiting"
    assert len(queued) == 1
    worker.work()
    searches, review = len(search.calls), progress(browser, game)
    assert (review["status"], review["marks"], review["turning_point"]) == ("done", [BLUNDER], 2)
    assert start(client, game).json() == review
    assert client.get(f"/game/{game.code}/review/").context["start"]["review"] == review
    worker.work()
    assert len(search.calls) == searches


def test_a_stored_review_outlasts_the_curve(browser, imported, search, monkeypatch):
    start(browser, imported)
    worker.work()
    stored = progress(browser, imported)
    monkeypatch.setattr("games.analysis.chances._calibrated", lambda: (5000, 1))
    assert progress(browser, imported) == stored
    assert [position["blue"] for position in stored["positions"]] == [50, 50, 90]


def test_a_game_in_progress_is_refused_and_so_is_a_players_own_copy_of_it(ann, browser):
    moves = ("e2", "e8", "e3", "e7", "e4", "e6", "a3h", "a6h")
    match = begin(ann, account("Bob"), *moves)
    copy = importing.store(ann, Record(moves))
    assert start(browser, match.game).status_code == 404
    assert "once it has ended" in browser.get(f"/game/{match.game.code}/review/").text
    assert "still playing" in start(browser, copy).json()["error"]
    line = {"moves": " ".join(moves)}
    assert browser.post("/review/opinion/", line, "application/json").status_code == 400
    assert (Review.objects.count(), Opinion.objects.count()) == (0, 0)
    commands.run(endings.resign, match.code, ann.pk, 1)
    assert start(browser, copy).status_code == 200


@pytest.mark.parametrize(("set_up", "marks"), [((), []), (("e2", "e8"), [BLUNDER])])
def test_masters_own_moves_are_never_marked_but_those_set_up_for_it_are(
    ann, browser, search, set_up, marks
):
    match = Match(seating.open_computer_room(ann, set_up=set_up), ann.pk, None)
    match.play(*("e2", "e8")[len(set_up) :])
    commands.run(endings.resign, match.code, ann.pk, 1)
    start(browser, match.game)
    worker.work()
    assert progress(browser, match.game)["marks"] == marks


@pytest.mark.parametrize(("reply", "marks"), [("e8", []), ("d9", [BLUNDER])])
def test_masters_moves_are_known_in_an_imported_copy_of_its_game(
    ann, browser, imported, search, reply, marks
):
    match = Match(seating.open_computer_room(ann), ann.pk, None)
    match.play("e2", reply)
    commands.run(endings.resign, match.code, ann.pk, 1)
    start(browser, imported)
    worker.work()
    assert progress(browser, imported)["marks"] == marks


def test_progress_and_the_queue_are_seen_while_it_runs(
    browser, imported, finished, search, monkeypatch
):
    seen = []

    def look(nodes):
        seen.append((progress(browser, imported), progress(browser, finished)))
        return 0.5, None

    monkeypatch.setattr(worker, "_REPORT_SECONDS", 0)
    search.script = {"e2 e8": look}
    start(browser, imported), start(browser, finished)
    worker.work()
    first, second = seen[0]
    assert (first["status"], len(first["positions"])) == ("running", 2)
    assert 0 < first["percent"] < 100
    assert (second["status"], second["ahead"]) == ("waiting", 1)


def test_the_sweep_mends_a_lost_task_and_a_dead_worker(browser, imported, search, queued, sweep):
    start(browser, imported)
    sweep()
    assert len(queued) == 1
    dead = jobs.REVIEWS.claim()
    sweep()
    assert (len(queued), progress(browser, imported)["status"]) == (1, "running")
    fall_silent()
    sweep()
    assert len(queued) == 2
    worker.work()
    assert not dead.renew(percent=1)
    assert progress(browser, imported)["marks"] == [BLUNDER]


@pytest.mark.django_db(transaction=True)
def test_a_slow_search_is_not_taken_for_a_dead_worker(
    browser, imported, search, queued, monkeypatch
):
    def slowly(nodes):
        fall_silent()
        since = timezone.now()
        wait_for(lambda: Review.objects.get().touched_at > since, "a sign of life")
        jobs.sweep()
        return 0.5, None

    monkeypatch.setattr(leased_jobs, "_HEARTBEAT_SECONDS", 0.1)
    search.script[""] = slowly
    start(browser, imported)
    worker.work()
    assert Review.objects.values_list("status", "runs").get() == ("done", 1)


def test_a_review_that_keeps_failing_stops_and_can_be_asked_for_again(browser, imported, search):
    search.script["e2 e8"] = lambda nodes: 1 / 0
    start(browser, imported)
    worker.work()
    assert (progress(browser, imported)["status"], Review.objects.get().runs) == ("failed", 3)
    del search.script["e2 e8"]
    start(browser, imported)
    worker.work()
    assert progress(browser, imported)["status"] == "done"


def test_deleting_the_game_stops_its_review(browser, imported, search, monkeypatch):
    monkeypatch.setattr(worker, "_REPORT_SECONDS", 0)
    search.script[""] = lambda nodes: (imported.delete(), (0.5, None))[1]
    start(browser, imported)
    worker.work()
    assert (len(search.calls), Review.objects.count()) == (1, 0)


def test_live_replies_go_first(browser, imported, search, settings, monkeypatch):
    rooms = [seating.open_computer_room(Player.objects.create(), set_up=["e2"]) for _ in range(2)]
    searches_by_each_pause = []

    def pause(seconds):
        searches_by_each_pause.append(len(search.calls))
        if len(searches_by_each_pause) == 5:
            Match(rooms[0], None, None).play("e8")

    settings.MASTER_SLOTS = 2
    monkeypatch.setattr(worker.time, "sleep", pause)
    start(browser, imported)
    worker.work()
    assert searches_by_each_pause == [0] * 5
    assert progress(browser, imported)["status"] == "done"


def test_a_tried_move_is_answered_in_the_middle_of_a_review(ann, browser, imported, search):
    search.script[""] = lambda nodes: (jobs.ask_for_opinion(["d1"], ann), (0.5, None))[1]
    start(browser, imported)
    worker.work()
    assert [line for line, _nodes in search.calls[:3]] == ["", "d1", "e2"]


def test_only_new_reviews_count_against_the_limit(ann, browser, imported, finished):
    for _ in range(limits.REVIEWS.per_player - 1):
        limits.count(f"reviews:{ann.pk}", limits.REVIEWS.per_player)
    assert [start(browser, imported).status_code for _ in range(2)] == [200, 200]
    refusal = start(browser, finished)
    assert (refusal.status_code, refusal.json()["limit"]) == (429, "reviews")
    assert Review.objects.count() == 1


def test_old_opinions_are_forgotten(ann, queued, sweep):
    jobs.ask_for_opinion(["e2"], ann)
    Opinion.objects.update(asked_at=F("asked_at") - timedelta(hours=2))
    jobs.ask_for_opinion(["d1"], ann)
    sweep()
    assert [opinion.moves for opinion in Opinion.objects.all()] == ["d1"]
    assert len(queued) == 1
