"""The tables, and the files to download."""

import csv
import re

import pytest

from games.records import read_record
from rooms.tournaments.layouts import points_text
from tests.support.rooms import guest
from tests.support.tournaments import Event, finish

pytestmark = pytest.mark.django_db


def test_points_are_written_as_on_a_score_sheet():
    assert list(map(points_text, (0, 0.5, 1, 2.25, 10.75, None))) == [
        "0",
        "½",
        "1",
        "2¼",
        "10¾",
        "…",
    ]


def test_the_podium_comes_at_the_end_and_equals_share_a_step(client):
    event = Event.of(4, rounds=1).start()
    finish(event.matches[0], "1/2-1/2")
    assert "podium" not in client.get(event.url).text
    event.play_round()
    for page in ("", "projector/"):
        assert re.findall(r"podium__step--(\d)", client.get(event.url + page).text) == ["1", "2"]


def test_a_cell_of_the_cross_table_has_the_points_the_colour_and_the_opponents_row(client):
    event = Event.of(2).start()
    finish(event.matches[0], "0-1")
    page = client.get(f"{event.url}?tab=cross_table").text
    assert re.findall(r">(\d) <small>(\w+)<", page) == [("1", "O2"), ("0", "B1")]


@pytest.mark.parametrize("query", ["tab=x", "tab=room", "tab=rounds&round=9", "tab=rounds&round=²"])
def test_an_odd_address_shows_the_usual_page(client, query):
    assert "P1" in client.get(f"{Event.of(2).start().url}?{query}").text


def test_a_page_costs_the_same_queries_however_large(client, django_assert_num_queries):
    for count in (2, 21):
        url = Event.of(count).start().play_round().url
        with django_assert_num_queries(3):
            client.get(f"{url}state/")


def test_in_the_results_names_stay_text(client):
    names = ["-Ann", "007", "May 4", "1-2", "True", "Zoë O'Neil", "Marta"]
    event = (
        Event.of([guest(nickname=name) for name in names], name='=1+1 "x"\\').start().play_round()
    )
    response = client.get(f"{event.url}results.csv")
    assert response["Content-Disposition"] == 'attachment; filename="wallpass-11-x.csv"'
    heading, *rows = csv.reader(response.content.decode("utf-8-sig").splitlines())
    assert heading[:6] == [
        "Place",
        "Player",
        "Points",
        "Buchholz",
        "Sonneborn-Berger",
        "Round 1: Opponent",
    ]
    written = {"'-Ann", "'007", "'May 4", "'1-2", "'True", "Zoë O'Neil", "Marta"}
    assert {row[1] for row in rows} == written
    assert {row[5] for row in rows} < written | {"(Bye)"}
    assert [float(row[2]) for row in rows] == list(event.points.values())


def test_the_games_are_one_file_of_the_finished_ones(client):
    event = Event.of(4, name='The "B" cup').start().play_round()
    finish(event.matches[0], "1/2-1/2")
    event.matches[0].begin()
    text = client.get(f"{event.url}games.txt").text
    records = [read_record(part) for part in re.split(r"(?m)^(?=\[Event )", text)[1:]]
    assert [(it.tag("Round"), it.result) for it in records] == [
        ("1", "1-0"),
        ("1", "1-0"),
        ("2", "1/2-1/2"),
    ]
    assert {(it.tag("Event"), it.moves) for it in records} == {('The "B" cup', ("e2", "e8"))}


@pytest.mark.parametrize("page", ["", "?tab=rounds", "?tab=cross_table", "projector/"])
def test_no_part_is_shown_as_markup_before_the_socket_has_opened(ann, browser, page):
    event = Event.of([ann, guest(nickname="Bo")], organiser=ann).start()
    assert "&lt;" not in browser.get(event.url + page).text
