"""A game that staff void gives back what it did to both ratings."""

from django.urls import reverse

from rooms.accounts.steps import player_erasing
from rooms.ratings.models import Rating, RatingChange
from rooms.ratings.services import rating, standings
from rooms.ratings.services.chart import chart_of
from rooms.services import commands, endings
from rooms.services.actors import System
from tests.support.history import account, beat, begin, draw


def void(game):
    commands.run(endings.void, game.room.code, System.SITE, game.number)
    game.refresh_from_db()


def ratings():
    return {each.player.user.username: (each.points, each.games) for each in Rating.objects.all()}


def test_the_latest_game_leaves_both_ratings_as_they_were(ann, bob):
    beat(ann, bob, rated=True)
    before = ratings()
    game = beat(bob, ann, rated=True)
    assert ratings() != before
    void(game)
    assert ratings() == before
    assert not game.rating_changes.exists()


def test_repeating_the_refund_or_the_rating_changes_nothing(ann, bob):
    beat(ann, bob, rated=True)
    void(game := beat(ann, bob, rated=True))
    rating.refund(game)
    rating.rate(game)
    assert ratings() == {"Ann": (1662, 1), "Bob": (1338, 1)}


def test_later_games_keep_their_points_and_the_chart_has_no_jump(ann, bob):
    cat = account("Cat")
    earlier, voided, later = (
        beat(*two, rated=True) for two in [(ann, cat), (bob, ann), (ann, cat)]
    )
    first, last = (game.rating_changes.get(player=ann).points for game in (earlier, later))
    cats = ratings()["Cat"]
    void(voided)
    assert ratings() == {"Ann": (1500 + first + last, 2), "Cat": cats}
    assert chart_of(ann).values == [1500, 1500 + first, 1500 + first + last]
    assert later.rating_changes.get(player=ann).points == last


def test_a_player_with_no_other_game_is_a_newcomer_again(client, ann, bob):
    void(beat(ann, bob, rated=True))
    assert standings.page(None)[1] == []
    assert "No rated games yet" in client.get(reverse("profile", args=["Ann"])).text
    beat(bob, ann, rated=True)
    assert ratings() == {"Ann": (1338, 1), "Bob": (1662, 1)}


def test_a_rating_that_rested_on_voided_games_is_provisional_again(ann, bob):
    games = [draw(begin(ann, bob, rated=True)) for _game in range(15)]
    void(games.pop())
    assert str(Rating.objects.get(player=ann)) == "1500"
    for game in games[3:]:
        void(game)
    assert str(Rating.objects.get(player=ann)) == "1500?"


def test_the_opponent_of_a_deleted_account_is_refunded_and_it_gets_no_rating_back(ann, bob):
    beat(ann, bob, rated=True)
    game = beat(bob, ann, rated=True)
    player_erasing.run(bob)
    void(game)
    assert ratings() == {"Ann": (1662, 1)}


def test_an_account_that_is_half_erased_gets_no_rating_back(ann, bob):
    game = beat(bob, ann, rated=True)
    Rating.objects.filter(player=bob).delete()
    void(game)
    assert (ratings(), RatingChange.objects.count()) == ({}, 0)


def test_voiding_an_unfinished_or_a_friendly_game_moves_no_rating(ann, bob):
    beat(ann, bob, rated=True)
    void(begin(ann, bob, rated=True).game)
    void(beat(ann, bob, "e2", "e8"))
    assert ratings() == {"Ann": (1662, 1), "Bob": (1338, 1)}


def test_a_game_is_rated_though_a_refund_deletes_a_rating_just_then(ann, bob, monkeypatch):
    earlier, locked = [beat(ann, bob, rated=True)], rating._locked

    def locked_after_a_refund(player_ids):
        while earlier:
            rating.refund(earlier.pop())
        return locked(player_ids)

    monkeypatch.setattr(rating, "_locked", locked_after_a_refund)
    beat(bob, ann, rated=True)
    assert ratings() == {"Ann": (1338, 1), "Bob": (1662, 1)}
