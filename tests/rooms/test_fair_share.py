"""However much one player asks of Master, another's turn comes next."""

import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone

from games.records import Record
from games.rules import Position, Side
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.common.fair_queue import FairQueue
from rooms.models import Game
from rooms.review.models import Opinion, Review
from rooms.review.services import worker
from rooms.services import master_turns, seating
from rooms.tasks import master_move
from tests.support.history import account, browser_of
from tests.support.searches import Scripted

pytestmark = pytest.mark.django_db
WALLS = [f"{file}{rank}h" for file in "aceg" for rank in range(1, 9)]


def wait_for_master(player, first_move):
    return seating.open_computer_room(player, Side.BLUE, [first_move]).games.get()


def work_off_tasks():
    """As a worker gets them: one for each game, in the order of asking."""
    last = 0
    while game := Game.objects.filter(pk__gt=last).order_by("pk").first():
        master_move(last := game.pk, 1)


@pytest.fixture
def master(monkeypatch, settings):
    """Notes each turn's first move and thinking time, and runs `meanwhile[n]` in the nth search."""
    settings.MASTER_THINK_MS = 1000
    fake = SimpleNamespace(turns=[], meanwhile={})

    def search(moves, start, movetime_ms):
        fake.turns.append((moves[0], movetime_ms))
        fake.meanwhile.get(len(fake.turns), lambda: None)()
        return SimpleNamespace(move=Position.after(moves).pawn_moves()[0])

    idle = type(master_turns._idle_engines)()
    for _slot in range(2):
        idle.put(SimpleNamespace(search=search))
    monkeypatch.setattr(master_turns, "_idle_engines", idle)
    return fake


@pytest.mark.parametrize(("slots", "least_ms"), [(1, 500), (2, 900)])
def test_a_player_with_one_game_is_next_and_gets_real_thought(master, settings, slots, least_ms):
    settings.MASTER_SLOTS = slots
    greedy = Player.objects.create()
    for _ in range(40):
        wait_for_master(greedy, "d1")
    master.meanwhile[3] = lambda: wait_for_master(Player.objects.create(), "e2")
    work_off_tasks()
    assert [move for move, _ms in master.turns] == [*["d1"] * 3, "e2", *["d1"] * 37]
    assert master.turns[2][1] == master_turns.FLOOR_MS
    assert master.turns[3][1] >= least_ms


def test_two_players_with_many_games_alternate_each_oldest_first(master):
    for player, moves in ((account("Ann"), WALLS[:3]), (account("Bob"), WALLS[3:6])):
        for move in moves:
            wait_for_master(player, move)
    work_off_tasks()
    assert [move for move, _ms in master.turns] == [WALLS[n] for n in (0, 3, 1, 4, 2, 5)]


def test_a_second_worker_takes_the_other_turns_and_not_the_one_being_searched(master):
    player = Player.objects.create()
    first, second = wait_for_master(player, "d1"), wait_for_master(player, "e2")
    master.meanwhile[1] = lambda: master_move(second.pk, 1)
    master_move(first.pk, 1)
    assert [move for move, _ms in master.turns] == ["d1", "e2"]


def test_a_task_ends_with_its_own_turn_so_that_tasks_do_not_pile_up(master):
    player = Player.objects.create()
    first, _second = wait_for_master(player, "d1"), wait_for_master(player, "e2")
    master_move(first.pk, 1)
    assert [move for move, _ms in master.turns] == ["d1"]


def test_a_long_round_does_not_put_a_served_player_first_again(monkeypatch):
    queue, now = FairQueue("test"), timezone.now()
    rows = [(1, 1, now - timedelta(seconds=2)), (2, 2, now - timedelta(seconds=1))]
    with queue.serving(1):
        pass
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert [each.id for each in queue.order(rows)] == [2, 1]


def test_every_turn_is_answered_though_the_cache_is_emptied(master):
    for move in WALLS[:3]:
        wait_for_master(Player.objects.create(), move)
    master.meanwhile = dict.fromkeys((1, 2), cache.clear)
    work_off_tasks()
    assert list(Game.objects.values_list("ply", flat=True)) == [2, 2, 2]


@pytest.fixture
def search(monkeypatch):
    monkeypatch.setattr(worker, "new_engine", lambda: scripted)
    return (scripted := Scripted())


def ask_for_review(player, move):
    game = importing.store(player, Record((move,)))
    return browser_of(player).post(f"/game/{game.code}/review/start/").json()


def ask_for_opinion(player, move):
    browser_of(player).post("/review/opinion/", {"moves": move}, "application/json")


def lines_searched(search):
    return [line for line in dict.fromkeys(line for line, _nodes in search.calls) if line]


def test_a_review_waits_for_the_one_under_way_and_not_for_its_askers_others(search):
    greedy, other, answers = account("Ann"), account("Bob"), []
    for move in WALLS[:20]:
        ask_for_review(greedy, move)
    search.script[WALLS[1]] = lambda _: (answers.append(ask_for_review(other, "e2")), (0.5, None))[
        1
    ]
    worker.work()
    assert lines_searched(search) == [*WALLS[:2], "e2", *WALLS[2:20]]
    assert answers[0]["ahead"] == 1
    assert not Review.objects.exclude(asked_by=None).exists()


def test_the_count_of_reviews_ahead_follows_the_turns():
    greedy = account("Ann")
    assert [ask_for_review(greedy, move)["ahead"] for move in WALLS[:3]] == [0, 1, 2]
    assert ask_for_review(account("Bob"), "e2")["ahead"] == 1


def test_asking_for_a_review_that_another_has_queued_gives_it_ones_own_turn():
    greedy = account("Ann")
    for move in WALLS[:5]:
        ask_for_review(greedy, move)
    last = greedy.imported_games.latest("pk")
    assert browser_of(account("Bob")).post(f"/game/{last.code}/review/start/").json()["ahead"] == 1


def test_opinions_are_given_by_player(search):
    greedy = account("Ann")
    for move in WALLS[:20]:
        ask_for_opinion(greedy, move)
    ask_for_opinion(account("Bob"), "e2")
    worker.work()
    assert lines_searched(search) == [WALLS[0], "e2", *WALLS[1:20]]
    assert not Opinion.objects.exclude(asked_by=None).exists()


def test_one_players_opinions_and_games_do_not_stall_anothers_review(search, monkeypatch):
    monkeypatch.setattr(worker.time, "sleep", lambda _seconds: pytest.fail("the review paused"))
    greedy = account("Ann")
    for move in WALLS[:20]:
        ask_for_opinion(greedy, move)
        wait_for_master(greedy, move)
    ask_for_review(account("Bob"), "e2")
    worker.work()
    assert lines_searched(search)[:3] == [*WALLS[:2], "e2"]
