"""On the puzzle screen a second tap does nothing else, and a slow or silent link loses nothing."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.puzzle_support import SKILLS, Screen, publish
from tests.browser.taps import GAP_SECONDS, double_tap, middle, pause, taps
from tests.puzzles.web.support import trap

TRAP_PAGE, SKILLS_PAGE = "/puzzles/play/slips-trap/", "/puzzles/play/slips-skills/"
ATTEMPT = "**/attempt/**"
# Every request runs out of time when the test says so.
OWN_TIME_LIMITS = """AbortSignal.timeout = () => {
  const limit = new AbortController();
  window.runOutOfTime = () => limit.abort();
  return limit.signal;
}"""


@pytest.fixture(scope="module", autouse=True)
def _puzzles(site):
    publish(
        site, trap(slug="slips-trap", hint="Use the trap up."), {**SKILLS, "slug": "slips-skills"}
    )


def control(screen, command):
    return screen.page.locator(f"[data-do={command}]")


def twice(screen, locator):
    """The second tap meets whatever the first has brought about."""
    pause(screen.page)
    double_tap(screen.page, middle(locator), between=screen.settle)
    screen.settle()


def enter_twice(screen, locator):
    pause(screen.page)
    locator.focus()
    devtools, now = screen.page.context.new_cdp_session(screen.page), time.time()
    for at in (now, now + GAP_SECONDS):
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **key})
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
        screen.settle()


def hold_next_request(page):
    """Returns a function that waits for the request and gives its route."""
    held = []
    page.route(ATTEMPT, lambda route: held.append(route), times=1)

    def route():
        expect(page.get_by_text("Waiting for the server…").first).to_be_visible()
        return held[0]

    return route


def test_a_double_tap_on_a_button_presses_it_once(new_page):
    page = new_page(phone=True, real_timing=True, reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE, touch=True)
    hinted = page.locator("[data-hinted]")
    twice(screen, screen.square("B6"))
    expect(screen.chosen).to_have_text("Cam")
    screen.choose("D2")
    twice(screen, control(screen, "kickoff"))
    expect(screen.status).to_contain_text("Alex has the ball")
    # Undo is the exception: it is pressed several times to go back several actions.
    screen.choose("B6", "D6", "B6")
    twice(screen, control(screen, "undo"))
    expect(screen.moves).to_have_text("1")

    request = hold_next_request(page)
    pause(page)
    retry = middle(control(screen, "retry"))
    taps(page, retry)
    route = request()
    # The impatient tap comes before the answer, and the other half of it after.
    double_tap(page, retry, between=lambda: (route.continue_(), screen.settle()))
    expect(control(screen, "kickoff")).to_be_visible()
    expect(hinted).to_be_hidden()

    twice(screen, control(screen, "hint"))
    expect(screen.status).to_contain_text("Use the trap up.")


def test_a_double_tap_on_a_square_acts_once_but_plays_a_teammates_default_pass(new_page):
    page = new_page(real_timing=True, reduced_motion="reduce")
    screen = Screen(page, SKILLS_PAGE)
    screen.choose("E3")
    screen.press("Kick off")
    screen.hit(screen.card("Bo"))
    twice(screen, screen.square("D3"))
    expect(screen.moves).to_have_text("1")
    expect(page.locator(".pz-chooser")).to_be_hidden()
    twice(screen, screen.square("D3"))
    expect(screen.heard).to_contain_text("Alex passes to Bo.")

    screen.press("Undo")
    screen.choose("D3")
    twice(screen, page.get_by_role("button", name="High", exact=True))
    expect(screen.status).to_contain_text("Bo has a high ball")

    # On a slow link: a run, tapped twice, and then Undo and the default pass before any answer.
    screen.press("Undo")
    screen.hit(screen.card("Bo"))
    request = hold_next_request(page)
    double_tap(page, middle(screen.square("C3")))
    route = request()
    screen.square("C3").click()
    control(screen, "undo").click()
    double_tap(page, middle(screen.square("D3")))
    route.continue_()
    expect(page.locator("[data-log] li")).to_contain_text(["Bo runs to D3.", "Alex passes to Bo."])
    expect(screen.moves).to_have_text("2")


def test_quick_play_loses_no_press_and_a_double_enter_is_one(new_page):
    page = new_page(real_timing=True, reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE)
    places = [screen.card("Cam"), screen.square("D2"), screen.card("Bo"), screen.square("B6")]
    passes = map(screen.square, ("B6", "D6", "B6", "D6"))
    taps(page, *map(middle, [*places, control(screen, "kickoff"), *passes]))
    expect(screen.moves).to_have_text("4")
    # At once, although the squares have only just got their new labels.
    taps(page, middle(screen.square("D2")))
    expect(screen.moves).to_have_text("5")

    enter_twice(screen, control(screen, "undo"))
    expect(screen.moves).to_have_text("3")
    enter_twice(screen, control(screen, "retry"))
    expect(screen.status).to_contain_text("Happy with the line-up?")
    enter_twice(screen, control(screen, "kickoff"))
    expect(screen.status).to_contain_text("Alex has the ball")
    expect(page.locator("[data-hinted]")).to_be_hidden()


def test_a_request_that_hangs_is_shown_and_sent_again_with_the_taps_after_it(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE)
    screen.choose("B6", "D2")
    screen.press("Kick off")
    page.evaluate(f"() => {{ {OWN_TIME_LIMITS} }}")

    def hang(*locators):
        """The server carries the command out, but its answer never comes."""
        request = hold_next_request(page)
        for locator in locators:
            locator.click()
        request().fetch()
        page.evaluate("""() => {
          const later = performance.now() + 8000;
          performance.now = () => later;
          runOutOfTime();
        }""")
        expect(page.get_by_role("button", name="Send again")).to_be_focused()

    hang(screen.square("B6"), screen.square("D6"))
    screen.square("F2").click()
    expect(screen.chosen).to_have_text("Rex")
    screen.press("Send again")
    expect(screen.moves).to_have_text("2")
    expect(screen.square("D6")).to_be_focused()

    hang(control(screen, "hint"))
    screen.press("Hint")
    expect(screen.status).to_contain_text("Use the trap up.")

    hang(screen.square("D2"), screen.square("C"))
    screen.press("Undo")
    expect(screen.status).to_contain_text("This attempt had moved on.")
    expect(screen.moves).to_have_text("3")
    expect(page.locator(".pz-wait")).to_be_hidden()


def test_the_taps_that_wait_behind_a_refused_action_are_not_played(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE)
    screen.choose("B6", "D2")
    screen.press("Kick off")
    request = hold_next_request(page)
    screen.square("A7").click()
    screen.square("D2").click()
    request().continue_()
    screen.settle()
    expect(screen.moves).to_have_text("0")
