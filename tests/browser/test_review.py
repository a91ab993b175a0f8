import re

import pytest
from playwright.sync_api import expect

from tests.browser import players
from tests.browser.players import button
from tests.support.records import BLUE_WINS

# Stored from a script, so that what the page says does not depend on the network.
STORE = """
from games.analysis import analyse
from games.records import Record
from rooms.accounts.models import Player
from rooms.archive.services import importing
from rooms.review.models import Review
from tests.support.searches import Scripted

moves = ("e2", "e8", "e3", "d8", "e4")
script = {
    "e2": (0.5, "e2h"),
    "e2 e8": (0.7, "e3"),
    "e2 e8 e3": (0.33, "e7"),
    "e2 e8 e3 d8": (11, "e4"),
    "e2 e8 e3 d8 e4": (-10, "d7"),
}
game = importing.store(Player.objects.create(), Record(moves, {"Blue": "Ann", "Orange": "<b>Bob"}))
Review.objects.create(imported=game, status="done", analysis=analyse(Scripted(script), moves))
print(game.code)
"""


@pytest.fixture(scope="module")
def reviewed(site):
    return f"/game/{site.python(STORE).strip()}/review/"


def heard(page):
    return page.locator("#announcer")


def test_a_game_is_reviewed_one_tap_from_its_end(new_page):
    page = new_page(phone=True)
    players.start(page, "Pass & play")
    players.play_out(page, page, ["e2", "e8"])
    players.resign(page)
    page.get_by_role("link", name="Review").tap()
    expect(heard(page)).to_contain_text(re.compile("Master is reviewing.*The review is ready"))
    expect(page.locator(".summary__side")).to_have_count(2)
    assert len(page.locator(".chart__line").get_attribute("points").split()) == 3
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    for control in page.locator(".game__actions :is(button, input):visible").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= 640


def test_the_marks_are_seen_and_heard_by_keyboard(new_page, reviewed):
    page = new_page()
    page.goto(reviewed)
    expect(page.locator(".comment")).to_contain_text("Blunder. Better: e7. The turning point.")
    expect(page.locator(".comment")).to_contain_text("Blue wins in 6.")
    expect(page.locator(".player--bottom")).to_contain_text("wins in 6")
    expect(page.locator("[data-advice]")).to_have_attribute("data-advice", "e7")
    expect(page.locator(".chart__mark")).to_have_text(["?", "??"])
    expect(page.get_by_role("group", name="Orange")).to_contain_text("<b>Bob")
    page.keyboard.press("n")
    expect(page.locator("[data-advice]")).to_have_attribute("data-advice", "e2h")
    words = "Mistake. Better: horizontal wall at e2. Orange's chances fall from 50% to 30%."
    expect(heard(page)).to_contain_text(words)
    expect(button(page, "e8 Mistake")).to_have_attribute("aria-current", "step")
    slider = page.get_by_role("slider", name="Winning chances")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", re.compile("e3. Master's choice. Blue's"))
    page.keyboard.press("s")
    expect(page.locator(".route.side--blue")).to_have_attribute(
        "data-route", "e3 e4 e5 e6 e7 e8 e9"
    )
    expect(heard(page)).to_contain_text("Orange's shortest route, 7 steps: e8, e7,")
    expect(page).to_have_url(re.compile("#3$"))
    page.reload()
    expect(page.locator(".comment")).to_contain_text("Master's choice.")


def test_a_mistake_is_tried_again_by_keyboard_and_the_game_is_untouched(new_page, reviewed):
    page = new_page()
    page.goto(f"{reviewed}#2")
    expect(page.locator(".comment")).to_contain_text("Mistake")
    page.keyboard.press("x")
    expect(page.locator('[data-target="d9"]')).to_be_visible()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(players.moves(page)).to_have_text(["e2", "d9"])
    expect(page.locator(".comment")).to_contain_text(re.compile("d9.*Master would play"))
    expect(page.locator('[data-target="e3"]')).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("e5\n")
    expect(page.locator("#toast")).to_contain_text("cannot go to e5")
    page.keyboard.type("f4h\n")
    expect(page.locator("[data-wall]")).to_have_count(1)
    page.keyboard.press("Escape")
    page.keyboard.press("End")
    page.keyboard.press("u")
    expect(page.locator("[data-wall]")).to_have_count(0)
    page.keyboard.press(".")
    expect(page.locator("[data-wall]")).to_have_count(1)
    page.keyboard.press("x")
    expect(players.moves(page)).to_have_count(5)
    expect(page.locator(".pawn.side--orange")).to_have_attribute("data-at", "e8")


def test_a_mark_gives_its_reason_and_plays_out_its_lines_which_outlast_a_reload(new_page, reviewed):
    page = new_page(phone=True)
    page.goto(f"{reviewed}#2")
    reason = "e2h would have added 1 step to Blue's route."
    expect(page.locator(".comment__reason")).to_have_text(reason)
    expect(page.get_by_role("group", name="Orange")).to_contain_text("Accuracy: 17%")
    button(page, "Play on").tap()
    expect(page.locator(".play-on__from")).to_have_text("After 1. e2, with Orange to move.")
    page.keyboard.press("Escape")
    button(page, "Refutation").tap()
    expect(players.moves(page)).to_have_count(3)
    button(page, "Back to the game").tap()
    button(page, "Better line").tap()
    expect(players.moves(page)).to_have_text(["e2", "e2h", "d2"])
    expect(page).to_have_url(re.compile("#2/1-e2h-d2$"))
    page.reload()
    expect(players.moves(page)).to_have_text(["e2", "e2h", "d2"])
    page.get_by_role("link", name="Analysis board").tap()
    expect(page.locator(".tree__variation")).to_have_text("1… e2h2. d2")
    expect(page.locator(".tree [aria-current]")).to_have_text("2. d2")


def test_a_phone_tries_a_wall_through_an_outage_and_plays_on_from_it(new_page, reviewed):
    page = new_page(phone=True)
    page.goto(f"{reviewed}#3")
    page.route("**/review/position/*", lambda route: route.abort())
    button(page, "Try moves").tap()
    expect(page.locator(".comment")).to_contain_text("No connection")
    page.unroute("**/review/position/*")
    players.play(page, "e3h")
    button(page, "Play on").tap()
    button(page, "Play as Orange").tap()
    expect(page).to_have_url(re.compile("/room/"))
    expect(players.moves(page)).to_have_count(5)
    assert players.moves(page).all_inner_texts()[:4] == ["e2", "e8", "e3", "e3h"]
    expect(button(page, "Move")).to_be_enabled()


def test_a_refusal_is_explained_and_can_be_tried_again(new_page):
    page = new_page()
    page.goto("/games/import/")
    page.get_by_label("Record", exact=True).fill("e2")
    button(page, "Replay it").click()
    refusal = {"status": 429, "json": {"error": "Too many reviews."}}
    page.route("**/review/start/", lambda route: route.fulfill(**refusal), times=1)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".progress")).to_contain_text("Too many reviews.")
    button(page, "Try again").click()
    expect(page.locator(".summary__side")).to_have_count(2)


def test_a_won_game_is_played_on_from_before_its_last_move_even_with_no_review(new_page):
    page = new_page()
    page.goto("/games/import/")
    page.get_by_label("Record", exact=True).fill(" ".join(BLUE_WINS))
    button(page, "Replay it").click()
    page.route("**/review/start/", lambda route: route.fulfill(status=429, json={"error": "No."}))
    page.get_by_role("link", name="Review").click()
    expect(button(page, "Try again")).to_be_visible()
    page.keyboard.press("End")
    button(page, "Play on").click()
    button(page, "Play as Blue").click()
    expect(page).to_have_url(re.compile("/room/"))
    expect(players.moves(page)).to_have_text(BLUE_WINS[:-1])
