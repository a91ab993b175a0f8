"""What a player sees of the limits, and of markup, on a site with hashed static files."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.players import button, play, start
from tests.browser.puzzle_support import SKILLS, publish
from tests.support.site import Site
from tests.support.visitor import PATIENCE, open_socket

SOCKETS = 50
MARKUP = "<img/src=x>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("hashed"), WALLPASS_HASHED_STATIC="1") as site:
        yield site


def repeat_until_refused(page, url, body):
    script = """async ([url, body]) => {
      const token = document.querySelector('meta[name="csrf-token"]').content;
      const headers = { "X-CSRFToken": token, "Content-Type": "application/json" };
      for (let tries = 1; tries < 500; tries++) {
        if ((await fetch(url, { method: "POST", headers, body })).status === 429) return tries;
      }
    }"""
    return page.evaluate(script, [url, json.dumps(body)])


def test_one_tab_too_many_says_so_waits_and_goes_on_when_there_is_room(site, new_page):
    page = new_page(phone=True)
    page.clock.install()
    start(page, "Pass & play")
    room = page.url
    page.goto("/rules/")
    cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    address, attempts = room.replace(site.url, f"ws://127.0.0.1:{site.port}/ws"), []
    with ExitStack() as tabs:
        for _tab in range(SOCKETS):
            tabs.enter_context(open_socket(address, cookies)).recv(PATIENCE)
        page.on("websocket", lambda socket: attempts.append(socket.url))
        page.goto(room)
        expect(page.locator("#over-limit")).to_contain_text("too many tabs")
        page.clock.run_for(8000)
        assert attempts.count(address) == 1
    page.clock.run_for(30_000)
    expect(page.locator("#over-limit")).to_have_count(0)
    play(page, "e2")


def test_too_many_games_are_explained_on_both_ways_to_start_one(new_page):
    page = new_page()
    page.goto("/")
    assert repeat_until_refused(page, "/quick-match/", {}) == 61
    button(page, "Pass & play").click()
    expect(page.locator("main")).to_contain_text("Too many games have been started. Try again in")
    page.goto("/quick-match/")
    expect(page.locator("#search-status")).to_contain_text("Too many games")


def test_markup_in_a_puzzle_is_text_and_too_many_hints_are_explained(site, new_page):
    attackers = [SKILLS["attackers"][0], {**SKILLS["attackers"][1], "name": MARKUP}]
    publish(site, {**SKILLS, "title": MARKUP, "hint": f"Try {MARKUP}", "attackers": attackers})
    page = new_page(reduced_motion="reduce")
    page.goto("/puzzles/play/skills/")
    expect(page.locator(f'[data-card="{MARKUP}"]')).to_contain_text(MARKUP)
    button(page, "Hint").click()
    expect(page.locator("[data-status]")).to_contain_text(f"Try {MARKUP}")
    assert page.locator('img[src="x"]').count() == 0
    url = re.search(r"/puzzles/attempt/\d+/list/", page.content())[0]
    assert repeat_until_refused(page, url, {"command": "hint", "revision": -1}) == 120
    button(page, "Hint").click()
    expect(page.locator("[data-status]")).to_contain_text("Too many hints")


def test_the_policy_stops_an_inline_script_and_the_browser_says_so(browser, site):
    """The words are those by which every other browser test notices a violation."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site.url)
        with page.expect_console_message(lambda m: re.search("Content.Security.Policy", m.text)):
            page.evaluate("document.body.setAttribute('onclick', 'window.ran = 1')")
            page.evaluate("document.body.click()")
        assert page.evaluate("window.ran") is None
