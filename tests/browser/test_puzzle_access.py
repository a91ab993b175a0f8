"""The play screen with no pointer, no sight of the pitch, no colour, or a large zoom."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.puzzle_support import SKILLS, Screen, publish
from tests.puzzles.web.support import trap

SKILLS_PAGE, TRAP_PAGE = "/puzzles/play/access-skills/", "/puzzles/play/access-trap/"
CROWDED_PAGE = "/puzzles/play/everyone-gets-a-touch/"
# The share of pixels whose greys differ by a quarter of the way from black to white.
GREY_CHANGE = """async (shots) => {
  const [one, other] = await Promise.all(shots.map(async (shot) => {
    const bytes = Uint8Array.from(atob(shot), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.filter = "grayscale(1)";
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, image.width, image.height).data.filter((_, n) => n % 4 == 0);
  }));
  return one.filter((grey, n) => Math.abs(grey - other[n]) > 64).length / one.length;
}"""


@pytest.fixture(scope="module", autouse=True)
def _puzzles(site):
    publish(site, {**SKILLS, "slug": "access-skills"}, trap(slug="access-trap"))


def hear(screen, keys, words):
    """The words must be announced because of these keys."""
    screen.heard.evaluate("announcer => announcer.replaceChildren()")
    screen.keys(*keys.split())
    expect(screen.heard).to_contain_text(words)


def test_every_kind_of_action_is_played_by_keyboard_and_heard(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, SKILLS_PAGE)
    page.get_by_role("button", name="Rules").focus()
    screen.keys("Tab")
    pitch = page.get_by_role("application", name="Pitch")
    expect(pitch.locator(":focus")).to_have_accessible_name("D6, Alex with the ball")
    expect(pitch).to_have_accessible_description(
        "Put Bo on a lit square. Arrow keys move and Enter chooses. P reads out the position, "
        "L the legal actions, and ? opens the rules."
    )
    hear(screen, "p", "Bo is on the bench.")
    hear(screen, "k", "Finisher")
    hear(screen, "Alt+]", "When anyone passes on the ground → cuts the lane within 1 square")
    hear(screen, "[ Right Up Up Up Enter", "Bo is on E3.")
    hear(screen, "b", "Bo is on the bench.")
    hear(screen, "Enter k Down Down Enter", "Alex steps to E5.")
    hear(screen, "u", "Took back one action. Alex has the ball.")
    hear(screen, "] Up Up Left Enter", "Bo runs to D3.")
    screen.keys("Enter")
    expect(page.get_by_role("button", name="Ground")).to_be_focused()
    screen.keys("Escape")
    expect(screen.square("D3")).to_be_focused()
    hear(screen, "Enter Right Enter", "Alex plays a high pass to Bo.")
    hear(screen, "Up Up Up Enter", "3 moves. It can be done in 2.")

    page.get_by_role("button", name="Replay").press("Enter")
    expect(screen.status).to_contain_text("3. Bo shoots at C.")
    hear(screen, "Shift+Tab Shift+Tab Shift+Tab Enter", "2. Alex plays a high pass to Bo.")
    hear(screen, "p", "D3, Bo with a high ball")
    expect(screen.square("D3")).to_have_accessible_name("D3, Bo with a high ball")
    hear(screen, "Escape p", "3 moves")


def test_what_the_drawing_shows_of_reactions_and_lanes_is_heard(new_page):
    screen = Screen(new_page(reduced_motion="reduce"), TRAP_PAGE)
    screen.choose("B6", "D2")
    screen.press("Kick off")
    screen.square("F2").focus()
    hear(screen, "p", "The next pass can set off Rex\u2019s reaction 1")
    hear(screen, "Enter", "When Alex passes → steps up, away from goal")
    expect(screen.heard).to_contain_text("Reaction 1. Pass by Alex: D6. Heads for F3.")
    expect(screen.square("F3")).to_have_accessible_name(
        "F3. Reaction 1: The defender may come here"
    )
    screen.square("B6").focus()
    hear(screen, "Enter", "Rex\u2019s reaction 1 is Used. The last defender is on row 3.")

    screen = Screen(new_page(reduced_motion="reduce"), "/puzzles/play/draw-him-out/")
    screen.choose("B5", "D2")
    hear(screen, "k l", "Pass to Bo. Pass to Cam. In the lane: D3, defender Rex.")


@pytest.mark.pixels
def test_the_square_of_a_refusal_shows_without_colour(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE)
    before = screen.square("F5").screenshot()
    screen.square("F5").dispatch_event("click")
    expect(page.locator(".pz-flag")).to_have_count(1)
    shots = [base64.b64encode(shot).decode() for shot in (before, screen.square("F5").screenshot())]
    assert page.evaluate(GREY_CHANGE, shots) > 0.05


@pytest.mark.parametrize(("width", "height"), [(640, 400), (512, 330), (320, 256)])
def test_zoomed_in_nothing_is_squeezed_or_lies_off_to_the_side(new_page, width, height):
    """Windows of 1280 and 1024 pixels at 200%, and the first at 400%."""
    page = new_page(viewport={"width": width, "height": height})
    screen = Screen(page, CROWDED_PAGE)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert screen.square("D4").bounding_box()["width"] >= 24
    assert screen.card("Bex").bounding_box()["width"] >= 220
    screen.choose("D6", "D6")
    screen.press("Bench")
    expect(screen.heard).to_contain_text("Bex is on the bench.")
