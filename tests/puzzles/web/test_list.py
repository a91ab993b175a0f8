"""The list of puzzles: levels, pages and pictures."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles import catalogue
from puzzles.models import Puzzle
from puzzles.services import catalogue_rows, list_page
from puzzles.templatetags.pitches import small_pitch
from tests.puzzles.web.support import PAR_LINE, Tab, published

pytestmark = pytest.mark.django_db


def listed(page):
    return re.findall(r'class="pz-tile[^"]*" href="/puzzles/play/([\w-]+)/', page.text)


def test_it_opens_at_the_level_and_the_page_of_the_next_puzzle(client, monkeypatch):
    monkeypatch.setattr(list_page, "PAGE_SIZE", 2)
    puzzles = [published(slug=slug) for slug in "abcd"]
    Puzzle.objects.filter(slug="d").update(level=3)
    opened = []
    for puzzle in puzzles:
        opened.append(listed(client.get("/puzzles/")))
        Tab(puzzle, client).play(PAR_LINE)
    assert opened == [["a", "b"], ["a", "b"], ["c"], ["d"]]
    assert listed(client.get("/puzzles/")) == ["a", "b"]


def test_the_links_reach_every_puzzle_once(client, monkeypatch):
    monkeypatch.setattr(list_page, "PAGE_SIZE", 10)
    catalogue_rows.load_catalogue()
    seen = []
    for query in re.findall(r'href="(\?level=\w+)#', client.get("/puzzles/").text):
        following = [query]
        while following:
            page = client.get(f"/puzzles/{unescape(following[0])}")
            seen += listed(page)
            following = re.findall(r'href="([^"#]+)#puzzles" rel="next"', page.text)
    assert sorted(seen) == sorted(entry.puzzle.slug for entry in catalogue.entries())


def test_a_filter_keeps_to_the_puzzles_that_need_an_idea_on_every_level(client):
    catalogue_rows.load_catalogue()
    queries = re.findall(
        r'href="(\?idea=header&amp;level=\w+)#', client.get("/puzzles/?idea=header").text
    )
    seen = [slug for query in queries for slug in listed(client.get(f"/puzzles/{unescape(query)}"))]
    assert sorted(seen) == sorted(
        it.puzzle.slug for it in catalogue.entries() if "header" in it.ideas
    )


@pytest.mark.parametrize(
    "query", ["idea=bench", "idea=%00", "level=hard", "level=%00&page=x", "page=-1", "page=99"]
)
def test_a_level_or_a_page_that_is_not_there_gives_one_that_is(client, query):
    published(slug="only")
    assert listed(client.get(f"/puzzles/?{query}")) == ["only"]


def test_a_year_more_of_puzzles_costs_no_query_and_one_page_of_weight(client):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            return len(client.get("/puzzles/").content), len(queries)

    first = published(slug="first")
    client.get("/puzzles/")  # It chooses today's daily.
    _weight, few = cost()
    Puzzle.objects.bulk_create(
        Puzzle(slug=f"day-{day}", title="A day", live=first.live) for day in range(365)
    )
    weight, many = cost()
    assert many == few
    assert weight < 50_000


def test_a_picture_shows_only_who_stands_there_at_the_start():
    puzzle = next(it.puzzle for it in catalogue.entries() if it.puzzle.slug == "tiki-taka")
    kits = re.findall(r'__(attacker|defenders|keeper)" d="([^"]*)"', small_pitch(puzzle))
    assert {kit: re.findall(r"M(\d+ \d+)", shirts) for kit, shirts in kits} == {
        "attacker": ["40 120"],
        "defenders": ["100 40", "80 60", "20 80"],
        "keeper": ["60 20"],
    }
