from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from games.ladder import RUNGS
from games.records import read_record
from games.rules import Position, Side
from rooms.accounts.models import Player
from rooms.models import Ending, Odds, Room
from rooms.practice.models import Progress
from rooms.practice.services import ladder, library
from rooms.services import commands, endings, rematch, seating, turns
from tests.support.history import resigned_to_master
from tests.support.rooms import Match


def start(browser, number):
    code = browser.post("/practice/ladder/", {"rung": number}).url.split("/")[-2]
    room = Room.objects.get(code=code)
    return Match(room, room.seats.get(number=0).player_id, None)


def end(match, winner, pawns=None):
    """As if the game had been played until the pawns stood there."""

    def handler(locked, _actor):
        game = locked.game
        game.position = Position(pawns or (76, 40), ply=20)
        turns.finish(locked, game, Ending.GOAL, winner)

    commands.run(handler, match.code, match.blue)
    return match.game


def lose(match, steps):
    return end(match, Side.ORANGE, (72 - 9 * steps, 4))


def card(browser, game):
    found = browser.get(f"/game/{game.code}/next-step/").json()
    return found["says"], found["next"] and (found["next"]["rung"] or found["next"]["url"])


@pytest.fixture
def ordinary(ann):
    return lambda **options: Match(seating.open_computer_room(ann, **options), ann.pk, None)


def test_a_rung_is_resumed_labelled_and_exported_with_its_start(browser):
    rung, match = RUNGS[0], start(browser, 1)
    assert start(browser, 1).room == match.room != start(browser, 3).room
    assert (match.game.position, match.room.rated) == (rung.start, False)
    assert match.snapshot["room"]["odds"] == {
        "master_walls": rung.master_walls,
        "head_start": rung.head_start,
    }
    label = str(ladder.odds_of(rung))
    for _ply in range(2):
        match.play(match.game.position.pawn_moves()[0])
    assert all(label in browser.get(url).text for url in ("/", match.room.get_absolute_url()))
    commands.run(endings.resign, match.code, match.blue, 1)
    game = f"/game/{match.game.code}/"
    for url in ("/games/", game, f"{game}review/"):
        assert label in browser.get(url).text, url
    record = read_record(browser.get(reverse("download-record", args=[match.game.code])).content)
    assert (record.start, record.tags["Odds"]) == (rung.start, ladder.odds_of(rung).tag)


def test_a_rematch_keeps_the_odds_on_the_players_side(browser):
    lose(match := start(browser, 1), 4)
    commands.run(rematch.offer_rematch, match.code, match.blue, 1)
    assert (match.game.number, match.game.orange.is_master) == (2, True)


def test_the_highest_rung_won_is_the_one_reached(browser, ann, ordinary):
    def reached():
        return library.progress_of(ann).rung

    lose(start(browser, 5), 4)
    end(ordinary(start=RUNGS[4].start), Side.BLUE)
    end(ordinary(set_up=["e2"]), Side.BLUE)
    assert reached() == 0
    assert card(browser, end(start(browser, 3), Side.BLUE)) == ("Rung 3 of 10 won.", 4)
    end(start(browser, 1), Side.BLUE)
    assert (reached(), "Play rung 4" in browser.get("/practice/").text) == (3, True)
    end(ordinary(), Side.BLUE)
    assert (reached(), "reached the top" in browser.get("/practice/").text) == (10, True)


def test_an_upgrade_counts_earlier_wins_but_not_a_deleted_accounts(ann, ordinary):
    gone = Player.objects.create()
    for match in (ordinary(), ordinary(), Match(seating.open_computer_room(gone), gone.pk, None)):
        end(match, Side.BLUE)
    Progress.objects.all().delete()
    import_module("rooms.practice.migrations.0002_earlier_wins").count_wins(apps, None)
    assert list(Progress.objects.values_list("player", "rung")) == [(ann.pk, len(RUNGS))]


@pytest.mark.parametrize("rung", ["0", "11", "", "1.0", "\0"])
def test_there_is_no_other_rung(browser, rung):
    assert browser.post("/practice/ladder/", {"rung": rung}).status_code == 400


def test_a_loss_is_set_against_the_closest_one_before_it_from_the_same_start(
    browser, ann, ordinary
):
    first = lose(ordinary(), 6)
    assert card(browser, lose(ordinary(), 4))[0] == (
        "You were 4 steps behind. Your closest yet! Before, it was 6."
    )
    assert card(browser, lose(start(browser, 1), 1))[0] == "You were 1 step behind."
    assert card(browser, resigned_to_master(ann))[0] == (
        "You had 7 steps to go, and Master 7. Your closest so far: 4."
    )
    assert card(browser, lose(ordinary(), 4))[0].endswith("Your closest so far: 4.")
    assert card(browser, first)[0] == "You were 6 steps behind."


def test_a_loss_leads_to_the_turning_point_the_right_rung_or_a_tactic(browser, ordinary):
    close = lose(ordinary(), 3)
    assert card(browser, close)[1] == f"/game/{close.code}/review/"
    assert card(browser, lose(ordinary(), 4))[1] == 1
    assert card(browser, lose(start(browser, 1), 4))[1] == "/practice/tactics/"


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        (Odds(0, 0), "Master has no walls"),
        (Odds(1, 2), "Master has 1 wall · Head start of 2 steps"),
        (Odds(10, 1), "Head start of 1 step"),
        (Odds(10, 0), "No odds"),
    ],
)
def test_odds_in_words(odds, words):
    assert str(odds) == words
