"""A second tap never does something else, and quick deliberate play loses no press."""

from playwright.sync_api import expect

from tests.browser.players import button, centre, join, moves, play, preview_wall, resign, start
from tests.browser.taps import GAP_SECONDS, double_tap, middle, pause, taps

NOTE_THE_END = """() => {
  const result = document.querySelector("#result");
  window.ended = new Promise((resolve) => {
    const note = () => requestAnimationFrame(() => resolve(Date.now() / 1000));
    new MutationObserver(note).observe(result, { attributeFilter: ["hidden"] });
  });
}"""


def pass_and_play(new_page, **device):
    page = new_page(real_timing=True, **device)
    start(page, "Pass & play")
    expect(button(page, "Move")).to_be_enabled()
    pause(page)
    return page


def test_a_double_click_on_a_wall_does_not_spend_the_rivals_turn(new_page):
    page = pass_and_play(new_page)
    preview_wall(page, "e8h")
    x, y = centre(page, "e8h")
    double_tap(page, (x + 8, y - 8), between=page.locator('[data-target="f9"]').wait_for)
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


def test_a_press_meant_for_one_control_does_not_hit_the_button_that_replaces_it(new_page):
    blue, orange = new_page(real_timing=True), new_page()
    blue.goto("/")
    button(blue, "Online").click()
    pause(blue)
    button(blue, "Invite a friend").click()
    join(orange, blue.get_by_label("Invitation link", exact=True).input_value())
    expect(button(blue, "Move")).to_be_enabled()
    room, aimed_at = blue.url, middle(blue.locator("#typed-move input"))
    blue.evaluate(NOTE_THE_END)
    resign(orange)
    taps(blue, aimed_at, start=blue.evaluate("ended") + GAP_SECONDS)
    pause(blue)
    assert blue.url == room
    with blue.expect_navigation():
        blue.mouse.click(*aimed_at)
