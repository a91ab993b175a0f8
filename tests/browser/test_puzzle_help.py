"""What the play screen offers someone who is stuck: hints, the way back, and a new version."""

from playwright.sync_api import expect

from tests.browser.puzzle_support import Screen, publish
from tests.puzzles.web.support import trap

REVISE = """
from puzzles.models import Puzzle
from puzzles.services import authoring
from tests.puzzles.web.support import prove, remove_defenders
authoring.publish(prove(remove_defenders(Puzzle.objects.get(slug="to-revise"))))
"""


def open_lesson(new_page, slug):
    page = new_page(phone=True, reduced_motion="reduce")
    screen = Screen(page, f"/puzzles/play/{slug}/", touch=True)
    screen.press("Start")
    return page, screen


def test_a_hint_is_followed_after_a_reload_and_each_press_adds_a_step(new_page):
    page, screen = open_lesson(new_page, "run-into-the-box")
    screen.choose("C3")
    screen.press("Hint")
    screen.press("Hint")
    page.reload()
    expect(screen.status).to_have_text("Run Cam to C2. Then: Pass to Cam.")
    screen.choose("C2")
    expect(screen.moves).to_have_text("1")
    expect(screen.status).to_have_text("Pass to Cam.")
    screen.press("Hint")
    expect(page.locator("[data-do=hint]")).to_be_disabled()


def test_a_lesson_on_the_high_ball_leads_with_it(new_page):
    page, screen = open_lesson(new_page, "over-the-wall")
    screen.choose("E5", "E2")
    screen.press("Kick off")
    screen.choose("E5", "E2")
    expect(page.locator(".pz-chooser button")).to_have_text(["High", "Ground"])
    screen.choose("E2")
    expect(screen.status).to_contain_text("Cam has a high ball")


def test_a_loss_names_its_reaction_and_a_revised_puzzle_offers_its_new_version(site, new_page):
    cutter = {"when": {"passer": "Bo"}, "then": {"move": "D4"}}
    defenders = [
        {"name": "Taz", "square": "G2", "reactions": [cutter]},
        {"name": "U", "square": "A2"},
    ]
    publish(site, trap(slug="to-revise", defenders=defenders))
    page = new_page(phone=True, reduced_motion="reduce")
    screen = Screen(page, "/puzzles/play/to-revise/", touch=True)
    screen.choose("B6", "D2")
    screen.press("Kick off")
    screen.choose("B6", "D6", "D2")
    expect(screen.status).to_contain_text("Move 2 set off the reaction “Taz moves to D4”.")
    expect(screen.chosen).to_have_text("Taz")
    site.python(REVISE)
    screen.press("Before move 2")
    expect(screen.moves).to_have_text("1")
    screen.press("Undo")
    expect(page.get_by_text("Revised")).to_be_visible()
    page.get_by_role("button", name="New version").tap()
    expect(screen.card("Taz")).to_have_count(0)
