"""A game that was called off, or never began, is in My games and counts nowhere."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from games.records import read_record
from rooms.archive.models import Entry
from rooms.archive.services import history
from rooms.archive.services.history import Tally
from rooms.models import Ending, Game, Mode
from rooms.services import commands, endings, seating
from rooms.services.actors import System
from tests.support.history import beat, begin, browser_of, draw
from tests.support.records import BLUE_WINS


def void(game):
    commands.run(endings.void, game.room.code, System.SITE, game.number)
    return game


def my_results(player):
    return [row.result for row in browser_of(player).get(reverse("my-games")).context["rows"]]


def profile_of(client, name):
    shown = client.get(reverse("profile", args=[name])).context
    return [row.entry.game for row in shown["rows"]], shown["online"], shown["against_master"]


@pytest.fixture(params=["by a player", "voided after a win", "voided after a draw"])
def called_off(request, ann, bob):
    if request.param == "by a player":
        match = begin(ann, bob, "e2")
        commands.run(endings.abort, match.code, bob.pk, 1)
        return match.game
    if request.param == "voided after a win":
        return void(begin(ann, bob, *BLUE_WINS, rated=True).game)
    return void(draw(begin(ann, bob, "e2", "e8")))


def test_it_is_in_both_players_own_lists_and_on_neither_profile(client, called_off, ann, bob):
    assert my_results(ann) == my_results(bob) == ["Called off"]
    assert profile_of(client, "Ann") == profile_of(client, "Bob") == ([], Tally(), Tally())
    assert history.tally(ann, Mode.ONLINE, bob) == Tally()


@pytest.mark.parametrize("route", ["replay", "review"])
def test_its_pages_name_no_winner_and_no_draw(client, called_off, route):
    response = client.get(reverse(route, args=[called_off.code]))
    start = response.context["start"]
    assert start["verdict"] == "Called off"
    assert [(it["result"], it["detail"]) for it in start["players"].values()] == [("", "")] * 2
    assert "Drawn" not in response.text


def test_its_link_preview_says_so(client, called_off):
    page = client.get(reverse("replay", args=[called_off.code])).text
    assert '"og:description" content="Called off.' in page


def test_its_record_has_no_result_even_when_imported_again(client, called_off):
    text = client.get(reverse("download-record", args=[called_off.code])).text
    record = read_record(text)
    assert (record.result, record.tags["Result"], record.tags["Ending"]) == (None, "*", "aborted")
    imported = client.post(reverse("import-game"), {"text": text}, follow=True)
    assert imported.context["start"]["verdict"] == "Called off"


def test_a_game_against_master_counts_once_both_have_moved(client, ann):
    commands.run(endings.resign, seating.open_computer_room(ann).code, ann.pk, 1)
    assert my_results(ann) == ["Not counted"]
    assert profile_of(client, "Ann") == ([], Tally(), Tally())


def test_the_upgrade_stops_counting_stored_games_of_under_two_moves(client, ann, bob):
    unbegun, one_move, played = (beat(ann, bob, "e2", "e8") for _game in range(3))
    # As the last release stored them: resigned, and filed as won and lost.
    Game.objects.filter(pk=unbegun.pk).update(ply=0)
    Game.objects.filter(pk=one_move.pk).update(ply=1)
    assert profile_of(client, "Bob")[1] == Tally(lost=3)

    migration = import_module("rooms.archive.migrations.0002_uncounted_games")
    migration.stop_counting(apps, SimpleNamespace(connection=connection))

    assert profile_of(client, "Bob") == ([played], Tally(lost=1), Tally())
    assert my_results(bob) == ["Lost", "Not counted", "Not counted"]
    assert (Entry.objects.count(), Game.objects.filter(ending=Ending.RESIGNATION).count()) == (6, 3)
    assert "Not counted" in client.get(reverse("replay", args=[one_move.code])).text
