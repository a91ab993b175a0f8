"""Deleting, merging and downloading cost a request no more for a player who has a great deal."""

import json
import tracemalloc
from datetime import date, timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from games.records import Record
from puzzles.models import Attempt, DailyResult, Score, Version
from rooms.accounts import deletion, merging, steps
from rooms.accounts.models import Block, PendingDeletion, Player, User
from rooms.archive.models import Entry, ImportedGame
from rooms.archive.services import history, importing
from rooms.archive.views.my_games import PAGE_SIZE
from rooms.common import limits
from rooms.models import Game, Mode, Room, Seat
from rooms.ratings.models import Rating, RatingChange
from rooms.services import seating
from tests.rooms.accounts.people import PASSWORD, account, browser, guest_browser, signed_in_as
from tests.support.history import beat, begin
from tests.support.hoard import hoard
from tests.support.rooms import enter
from tests.support.steps import with_last_step

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(deletion, "_PAUSE_SECONDS", 0)


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def play_puzzles(player, count):
    for index, version in enumerate(Version.objects.order_by("pk")[:count]):
        Attempt.objects.create(player=player, version=version, scope="list")
        Score.objects.create(player=player, version=version, best=9, best_unaided=9)
        DailyResult.objects.create(player=player, date=date(2030, 1, 1) + timedelta(index), par=4)


def test_deleting_takes_the_same_queries_whatever_the_account_holds():
    def cost(name, size):
        user = account(name)
        hoard(user.player, size)
        play_puzzles(user.player, size)
        others = User.objects.bulk_create(User(username=f"{name}{n}") for n in range(size))
        Block.objects.bulk_create(Block(blocker=user, blocked=other) for other in others)
        return queries_of(user.delete)

    assert cost("small", 30) == cost("large", 60)


def test_the_account_closes_at_once_and_the_sweep_finishes_after_a_crash(monkeypatch):
    monkeypatch.setattr(deletion, "ROWS_A_BATCH", 3)
    anna, batches = account("anna"), []
    rival, client = hoard(anna.player, 100), browser(anna)
    play_puzzles(anna.player, 10)
    for file in "abcdefgh":
        importing.store(anna.player, Record((f"{file}1h",)))
        seating.open_online_room(anna.player)
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert (signed_in_as(client), User.objects.count()) == ("", 0)

    def crash_in_the_second_batch(player):
        batches.append(Game.objects.filter(ending="").count())
        if len(batches) == 2:
            raise SystemExit

    with with_last_step(steps.player_erasing, crash_in_the_second_batch), pytest.raises(SystemExit):
        deletion.sweep()
    assert Game.objects.filter(ending="").count() == batches[0] > batches[1] > 0
    deletion.sweep()
    assert history.tally(rival, Mode.ONLINE) == history.Tally(won=50, lost=50)
    assert Room.objects.count() == 100
    for model in (PendingDeletion, ImportedGame, Attempt, Score, DailyResult):
        assert not model.objects.exists(), model


def test_rated_games_that_are_resigned_later_still_count_and_the_name_is_gone_meanwhile():
    anna, ben = account("anna"), account("ben")
    beat(anna.player, ben.player, rated=True)
    for _ in range(deletion.ROOMS_A_BATCH + 2):
        begin(anna.player, ben.player, rated=True)
    anna.delete()
    assert Game.objects.filter(ending="").count() == 2
    page = browser(ben).get("/leaderboard/")
    assert (page.status_code, page.text.count('href="/@')) == (200, page.text.count('href="/@ben'))
    assert len(page.context["rows"]) == 1
    deletion.sweep()
    assert Rating.objects.values_list("player", "games").get() == (
        ben.player.pk,
        deletion.ROOMS_A_BATCH + 3,
    )
    assert {change.player for change in RatingChange.objects.all()} == {ben.player}


def test_people_who_are_waiting_are_released_before_games_against_master():
    anna = account("anna")
    match = begin(anna.player, Player.objects.create(), "e2", "e8")
    for _ in range(deletion.ROOMS_A_BATCH):
        seating.open_computer_room(anna.player)
    anna.delete()
    assert match.game.ending == "resignation"


def test_a_merge_takes_the_same_queries_whatever_the_guest_holds():
    def cost(name, size):
        player, guest = account(name).player, guest_browser().guest
        rival = hoard(guest, size)
        play_puzzles(guest, size)
        play_puzzles(player, size // 2)
        queries = queries_of(lambda: merging.merge(guest, player))
        assert history.tally(player, Mode.ONLINE, rival).won == size // 2
        assert history.tally(rival, Mode.ONLINE, player).lost == size // 2
        for model in (Seat, Entry, Score, DailyResult):
            counts = [model.objects.filter(player=who).count() for who in (guest, player)]
            assert counts == [0, size // 2 if model is Entry else size], model
        return queries

    assert cost("small", 30) == cost("large", 60)


def test_a_merge_moves_every_open_room_on_one_version_so_that_its_pages_catch_up():
    guest = guest_browser().guest
    rival = hoard(guest, 40)
    rooms = list(Room.objects.order_by("pk")[:20])
    for room in rooms:
        enter(rival.pk, room)
    versions = Room.objects.filter(pk__in=[room.pk for room in rooms]).values_list("version")
    before = list(versions.order_by("pk"))
    merging.merge(guest, account("anna").player)
    assert list(versions.order_by("pk")) == [(version + 1,) for (version,) in before]


def test_a_game_between_the_guest_and_the_account_stays_in_each_history():
    player, guest = account("anna").player, guest_browser().guest
    beat(guest, player)
    merging.merge(guest, player)
    pairs = set(Entry.objects.values_list("player", "opponent", "outcome"))
    assert pairs == {(guest.pk, player.pk, "won"), (player.pk, guest.pk, "lost")}


@pytest.mark.parametrize("path", ["/", "/games/"])
def test_a_list_loads_only_the_games_that_it_shows(path):
    user, loaded = account("anna"), []
    hoard(user.player, 200)

    def count(instance, **signal):
        loaded.append(instance)

    post_init.connect(count, sender=Game)
    page = browser(user).get(path).text
    shown = [game for game in loaded if game.code in page or game.room.code in page]
    assert 5 <= len(shown) == len(loaded) <= 2 * PAGE_SIZE


def test_downloads_are_limited_with_a_page_that_says_so():
    client = browser(account("anna"))
    answers = [client.get("/accounts/data/") for _ in range(limits.DOWNLOADS.per_player + 1)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "Too many downloads" in answers[-1].text
    assert browser(account("ben")).get("/accounts/data/").status_code == 200


@pytest.mark.slow
def test_a_large_download_is_whole_and_takes_no_more_memory_than_a_smaller_one():
    async def read(response):
        return b"".join([chunk async for chunk in response])

    def peak_bytes(name, rooms):
        user = account(name)
        hoard(user.player, rooms, plies=200)
        client = browser(user)
        tracemalloc.start()
        try:
            response = client.get("/accounts/data/")
            _now, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        body = async_to_sync(read)(response)
        assert len(body) == int(response["Content-Length"])
        assert [len(game["moves"]) for game in json.loads(body)["games"]] == [200] * rooms
        return peak

    browser(account("first")).get("/accounts/data/")  # The first request imports the views.
    assert peak_bytes("large", 900) < 1.5 * peak_bytes("small", 300)
