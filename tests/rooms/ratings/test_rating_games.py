from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F

from rooms.accounts.models import Player
from rooms.accounts.steps import player_erasing
from rooms.ratings.models import Rating, RatingChange
from rooms.ratings.services.rating import rating_of, seat_ratings
from rooms.services import commands, endings, loading, seating, state, steps
from tests.support.history import account, beat, begin, browser_of, draw
from tests.support.records import BLUE_WINS


def points(*players):
    return [round(rating_of(player)) for player in players]


def idle(player, days):
    span = timedelta(days=days)
    Rating.objects.filter(player=player).update(
        played_at=F("played_at") - span, established_until=F("established_until") - span
    )


def settle(first, second):
    for _game in range(14):
        draw(begin(first, second, rated=True))


def test_reaching_the_far_row_moves_both_ratings(ann, bob):
    begin(ann, bob, *BLUE_WINS, rated=True)
    assert points(ann, bob) == [1662, 1338]
    assert Rating.objects.get(player=ann).deviation == pytest.approx(290.32, abs=0.01)


def test_orange_gains_when_orange_wins(ann, bob):
    commands.run(endings.resign, begin(ann, bob, rated=True).code, ann.pk, 1)
    assert points(ann, bob) == [1338, 1662]


def test_a_draw_brings_ratings_together(ann, bob):
    beat(ann, bob, rated=True)
    draw(begin(ann, bob, rated=True))
    assert points(ann, bob) == [1577, 1423]


def test_a_friendly_game_is_not_rated(ann, bob):
    beat(ann, bob)
    assert not Rating.objects.exists()


def test_a_game_against_someone_without_an_account_is_not_rated(ann, bob):
    match = begin(ann, bob, rated=True)
    Player.objects.filter(pk=bob.pk).update(user=None)
    commands.run(endings.resign, match.code, bob.pk, 1)
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("plies", "expected"), [(0, 1500), (1, 1500), (2, 1662)])
def test_a_resigned_game_counts_once_both_have_moved(ann, bob, plies, expected):
    beat(ann, bob, *BLUE_WINS[:plies], under_way=False, rated=True)
    assert points(ann) == [expected]


@pytest.mark.parametrize(("plies", "expected"), [(0, 1500), (1, 1500), (2, 1662)])
def test_an_abandoned_game_counts_once_both_have_moved(ann, bob, plies, expected):
    match = begin(ann, bob, *BLUE_WINS[:plies], under_way=False, rated=True)
    claimant = (bob, ann)[plies % 2]
    match.wait(7 * 86_400 if plies == 2 else 600)
    commands.run(endings.claim_win, match.code, claimant.pk, 1)
    assert points(claimant) == [expected]


def test_a_game_is_rated_once_however_often_it_is_announced(ann, bob):
    game = beat(ann, bob, rated=True)
    steps.game_finished.run(game)
    assert points(ann, bob) == [1662, 1338]
    assert [rating.games for rating in Rating.objects.all()] == [1, 1]
    with pytest.raises(IntegrityError), transaction.atomic():
        RatingChange.objects.create(game=game, player=ann, before=1, after=2, at=game.ended_at)


@pytest.mark.django_db(transaction=True)
def test_an_ending_that_is_undone_takes_its_ratings_with_it(ann, bob, monkeypatch):
    match = begin(ann, bob, rated=True)
    monkeypatch.setattr(state, "publish", lambda locked: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        commands.run(endings.resign, match.code, bob.pk, 1)
    assert points(ann, bob) == [1500, 1500]


@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_build_on_each_other(ann, bob):
    matches = [begin(*pair, rated=True) for pair in [(ann, bob), (bob, ann)] * 3]
    start = Barrier(len(matches))

    def resign(match):
        start.wait()
        try:
            commands.run(endings.resign, match.code, match.blue, 1)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(matches)) as pool:
        list(pool.map(resign, matches))
    changes = list(ann.rating_changes.order_by("pk"))
    assert len(changes) == Rating.objects.get(player=ann).games == 6
    assert [c.before for c in changes] == [1500, *(c.after for c in changes[:-1])]


def test_a_break_makes_a_rating_provisional_and_quicker_to_move(ann, bob):
    settle(ann, bob)
    assert str(Rating.objects.get(player=ann)) == "1500"
    idle(ann, 365)
    assert str(Rating.objects.get(player=ann)) == "1500?"
    beat(ann, bob, rated=True)
    gained, lost = (abs(value - 1500) for value in points(ann, bob))
    assert gained > 3 * lost > 0


def test_seat_ratings_show_the_change_once_there_is_one(ann, bob, django_assert_max_num_queries):
    match = begin(ann, bob, rated=True)
    blue, orange = seats = loading.load(match.code).seats
    newcomer = {"value": 1500, "provisional": True, "change": None}
    assert seat_ratings(None, [blue]) == {blue.pk: newcomer}
    assert seat_ratings(match.game, seats) == {blue.pk: newcomer, orange.pk: newcomer}
    commands.run(endings.resign, match.code, bob.pk, 1)
    game = match.game
    with django_assert_max_num_queries(2):
        assert seat_ratings(game, seats) == {
            blue.pk: {"value": 1662, "provisional": True, "change": 162},
            orange.pk: {"value": 1338, "provisional": True, "change": -162},
        }


def test_guests_master_and_shared_seats_have_no_rating(ann):
    guests_room = seating.open_computer_room(Player.objects.create())
    for room in (guests_room, seating.open_local_room(ann)):
        assert seat_ratings(None, room.seats.all()) == {}


def test_leaving_loses_unfinished_games_and_opponents_keep_their_history(ann, bob):
    beat(ann, bob, rated=True)
    cat = account("Cat")
    begin(ann, cat, "e2", "e8", rated=True)
    player_erasing.run(ann)
    assert {rating.player for rating in Rating.objects.all()} == {bob, cat}
    assert {change.player for change in RatingChange.objects.all()} == {bob, cat}
    assert points(bob) == [1338]
    assert points(cat) > [1662]


def test_the_data_download_has_the_rating_and_its_history(ann, bob):
    game = beat(ann, bob, rated=True)
    data = browser_of(ann).get("/accounts/data/").json()
    assert round(data["rating"]["value"]) == 1662
    assert data["rating_changes"] == [
        {"game": game.code, "before": 1500, "after": 1662, "at": game.ended_at.isoformat()}
    ]
