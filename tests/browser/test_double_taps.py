"""A second tap never does something else, and quick deliberate play loses no press."""

from playwright.sync_api import expect

from tests.browser.players import button, centre, moves, preview_wall, start
from tests.browser.taps import double_tap, middle, pause


def pass_and_play(new_page, **device):
    page = new_page(real_timing=True, **device)
    start(page, "Pass & play")
    expect(button(page, "Move")).to_be_enabled()
    pause(page)
    return page


def rival_to_move(page):
    return lambda: expect(page.locator('[data-target="f9"]')).to_be_visible()


def test_a_double_click_on_a_wall_does_not_spend_the_rivals_turn(new_page):
    page = pass_and_play(new_page)
    preview_wall(page, "e8h")
    x, y = centre(page, "e8h")
    double_tap(page, (x + 8, y - 8), between=rival_to_move(page))
    pause(page)
    expect(moves(page)).to_have_text(["e8h"])
    page.mouse.click(x + 8, y - 8)
    expect(moves(page)).to_have_text(["e8h", "f9"])


def test_a_double_tap_on_ok_does_not_move_the_next_pawn(new_page):
    page = pass_and_play(new_page, phone=True)
    preview_wall(page, "c6h")
    double_tap(page, middle(button(page, "OK")), between=rival_to_move(page))
    pause(page)
    expect(moves(page)).to_have_text(["c6h"])
