"""Replays, imports and records of games from a set position."""

from importlib import import_module

from django.apps import apps

from games.records import read_record
from games.rules import Position
from rooms.archive.models import ImportedGame
from rooms.archive.services.replays import find_replay
from tests.support.history import beat, browser_of
from tests.support.records import SET_FEN, SET_MOVES


def paste(player, text):
    return browser_of(player).post("/games/import/", {"text": text}, follow=True)


def test_a_played_game_is_downloaded_and_imported_with_its_position(ann, bob):
    game = beat(ann, bob, *SET_MOVES, start=Position.from_fen(SET_FEN))
    text = browser_of(ann).get(f"/game/{game.code}/record.txt").text
    assert f'[FEN "{SET_FEN}"]' in text
    assert "\n1... e6\n2. a1h h7v\n3. e5\n1-0\n" in text
    shown = paste(bob, text).context["start"]
    assert (shown["start"]["fen"], shown["moves"]) == (SET_FEN, SET_MOVES)
    for page in ("/games/", "/games/imported/"):
        listed = browser_of(bob).get(page).text
        assert "Set position" in listed
        assert "side--neutral" in listed


def test_a_bare_position_says_who_is_to_move_and_can_be_played(ann):
    page = paste(ann, SET_FEN).text
    assert "Orange to move" in page
    assert f'name="fen" value="{SET_FEN}"' in page


def test_a_won_position_has_its_result_and_cannot_be_played(ann):
    page = paste(ann, "/ / e9 e7 / 8 9 / 2").text
    assert "Blue won" in page
    assert 'name="fen"' not in page


def test_the_same_moves_from_another_position_are_another_game(ann):
    for text in ("e2", "/ / e1 e9 / 10 5 / 1\ne2", "//E1 E9/10 5/1 e2"):
        paste(ann, text)
    assert ImportedGame.objects.count() == 2


def test_a_refusal_names_the_cause_and_keeps_the_text(ann):
    page = paste(ann, "c3d3 / / e4 e7 / 8 9 / 2").text
    assert "The wall c3h overlaps d3h." in page
    assert "c3d3 / / e4 e7 / 8 9 / 2</textarea>" in page
    assert "that is Blue&#x27;s move 2." in paste(ann, f"{SET_FEN}\n1... e6 2. c3v").text


def test_a_game_that_was_imported_when_the_tag_meant_nothing_keeps_its_start(ann):
    old = ImportedGame.objects.create(owner=ann, moves="e2 e8", tags={"FEN": SET_FEN, "Blue": "A"})
    import_module("rooms.archive.migrations.0003_unused_fen_tags").rename_fen_tags(apps, None)
    assert find_replay(old.code).picture(2).pawns == ("e2", "e8")
    record = read_record(browser_of(ann).get(f"/game/{old.code}/record.txt").text)
    assert (record.start, record.tags) == (None, {"UnusedFEN": SET_FEN, "Blue": "A"})
