"""A second tap never does something else, and quick deliberate play loses no press."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.players import (
    button,
    centre,
    invite,
    join,
    moves,
    play,
    preview_wall,
    resign,
    start,
)
from tests.browser.taps import GAP_SECONDS, double_tap, middle, pause, taps

NOTE_THE_CHANGE = """(selector) => {
  const element = document.querySelector(selector);
  window.changed = new Promise((resolve) => {
    const note = () => requestAnimationFrame(() => resolve(Date.now() / 1000));
    new MutationObserver(note).observe(element, { attributeFilter: ["hidden"] });
  });
}"""


def pass_and_play(new_page, **device):
    page = new_page(real_timing=True, **device)
    start(page, "Pass & play")
    expect(button(page, "Move")).to_be_enabled()
    pause(page)
    return page


@pytest.mark.parametrize(("clicks", "gap"), [(2, GAP_SECONDS), (2, 0.45), (3, 0.21)])
def test_a_double_click_on_a_wall_does_not_spend_the_rivals_turn(new_page, clicks, gap):
    page = pass_and_play(new_page)
    preview_wall(page, "e8h")
    x, y = centre(page, "e8h")
    rivals_turn = page.locator('[data-target="f9"]')
    taps(page, *[(x + 8, y - 8)] * clicks, gap=gap, between=rivals_turn.wait_for)
    pause(page)
    expect(moves(page)).to_have_text(["e8h"])
    page.mouse.click(x + 8, y - 8)
    expect(moves(page)).to_have_text(["e8h", "f9"])


def test_a_double_tap_on_ok_does_not_move_the_next_pawn(new_page):
    page = pass_and_play(new_page, phone=True)
    play(page, "e2")
    preview_wall(page, "c1h")
    ok = middle(button(page, "OK"))
    double_tap(page, ok, between=page.locator('[data-target="e3"]').wait_for)
    pause(page)
    expect(moves(page)).to_have_text(["e2", "c1h"])
    page.touchscreen.tap(*ok)
    expect(moves(page)).to_have_text(["e2", "c1h", "e3"])


def test_ok_works_at_once_after_a_long_drag(new_page):
    page = pass_and_play(new_page, phone=True, viewport={"width": 390, "height": 844})
    button(page, "Place wall").tap()
    pause(page)
    devtools = page.context.new_cdp_session(page)
    for kind, walls in [("touchStart", ["c4h"]), ("touchMove", ["e4h"]), ("touchEnd", [])]:
        fingers = [dict(zip("xy", centre(page, wall), strict=True)) for wall in walls]
        pause(page)
        lifted = time.time()
        # However busy this machine is, the page answers the finger at once.
        page.evaluate(
            "(at) => { performance.now = () => at - performance.timeOrigin }", lifted * 1e3
        )
        event = {"type": kind, "touchPoints": fingers, "timestamp": lifted}
        devtools.send("Input.dispatchTouchEvent", event)
    taps(page, middle(button(page, "OK")), start=lifted + 0.3)
    expect(moves(page)).to_have_text(["e4h"])


def test_quick_play_on_neighbouring_squares_loses_no_press(new_page):
    page = pass_and_play(new_page, phone=True, viewport={"width": 320, "height": 568})
    record = ["e2", "e8", "e3", "e7", "e4", "e6", "e5", "e4", "e6"]
    made = iter(record)

    def wait_for_the_turn():
        expect(page.locator("[aria-current=step]")).to_have_text(next(made))
        page.wait_for_selector(".target")

    taps(page, *(centre(page, move) for move in record), between=wait_for_the_turn)
    expect(moves(page)).to_have_text(record)
    moves(page).last.press(",")
    pause(page)
    taps(page, *[middle(button(page, "Previous move"))] * 3)
    expect(page.locator("#past-label")).to_contain_text("5 of 9")


def test_a_double_tap_neither_closes_a_dialog_nor_acts_on_the_next_page(new_page):
    page = pass_and_play(new_page)
    options = page.locator("#game-options")
    double_tap(page, middle(button(page, "Game options")), between=options.wait_for)
    pause(page)
    expect(options).to_be_visible()

    # Both pages have this link, so a second tap that got through would load the page again.
    page.goto("/rules/")
    page.evaluate("addEventListener('pagehide', () => { sessionStorage.left = Date.now() })")
    brand = middle(page.locator(".brand"))
    taps(page, brand)
    page.wait_for_url("/")
    page.evaluate("window.isStillHere = true")
    taps(page, brand, start=page.evaluate("sessionStorage.left / 1000") + GAP_SECONDS)
    pause(page)
    assert page.evaluate("window.isStillHere")


def test_a_new_page_takes_no_press_in_its_first_moment_even_without_its_scripts(new_page):
    page = new_page(real_timing=True, reduced_motion="reduce")
    page.route("**/js/site*.js", lambda route: route.abort())
    page.goto("/rules/")
    brand = middle(page.locator(".brand"))
    # The moment is made to come again, and to last.
    page.evaluate("""() => {
      document.body.style.animationName = "none";
      document.body.getAnimations();
      document.body.style.animationName = "";
      document.body.getAnimations()[0].pause();
    }""")
    taps(page, brand)
    pause(page)
    assert page.url.endswith("/rules/")
    page.evaluate("document.body.getAnimations()[0].finish()")
    taps(page, brand)
    page.wait_for_url("/")


def test_a_tap_at_an_earlier_position_is_no_move_when_the_present_has_just_come_back(new_page):
    blue, orange = new_page(), new_page(real_timing=True)
    join(orange, invite(blue))
    for page, move in [(blue, "e2"), (orange, "e8")]:
        pause(page)
        play(page, move)
    pause(orange)
    moves(orange).first.click()
    expect(orange.locator("#past-label")).to_be_visible()
    pause(orange)
    square = centre(orange, "e7")
    orange.evaluate(NOTE_THE_CHANGE, "#past-label")
    play(blue, "e3")
    taps(orange, square, start=orange.evaluate("changed") + GAP_SECONDS)
    pause(orange)
    expect(moves(orange)).to_have_text(["e2", "e8", "e3"])
    orange.mouse.click(*square)
    expect(moves(blue)).to_have_text(["e2", "e8", "e3", "e7"])


def test_a_press_meant_for_one_control_does_not_hit_the_button_that_replaces_it(new_page):
    blue, orange = new_page(real_timing=True), new_page()
    blue.goto("/")
    button(blue, "Online").click()
    pause(blue)
    button(blue, "Invite a friend").click()
    join(orange, blue.get_by_label("Invitation link", exact=True).input_value())
    expect(button(blue, "Move")).to_be_enabled()
    pause(blue)
    play(blue, "e2")
    play(orange, "e8")
    expect(button(blue, "Move")).to_be_enabled()
    room, aimed_at = blue.url, middle(blue.locator("#typed-move input"))
    blue.evaluate(NOTE_THE_CHANGE, "#result")
    resign(orange)
    taps(blue, aimed_at, start=blue.evaluate("changed") + GAP_SECONDS)
    pause(blue)
    assert blue.url == room
    with blue.expect_navigation():
        blue.mouse.click(*aimed_at)
