"""The room's page: its layout, earlier positions, the board's orientation and unsent moves."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import (
    button,
    centre,
    choose_option,
    invite,
    join,
    moves,
    play,
    play_out,
    press,
    resign,
    result,
)
from tests.support.programs import wait_for

TALL_PHONE = {"width": 390, "height": 844}


@pytest.fixture
def pair(new_page):
    blue, orange = new_page(), new_page(phone=True, viewport=TALL_PHONE)
    join(orange, invite(blue))
    return blue, orange


def edges(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"], box["y"] + box["height"]


def expect_at_bottom(page, side):
    expect(page.locator(f".player--bottom.side--{side}")).to_have_attribute("data-side", side)
    page.evaluate("new Promise(requestAnimationFrame)")
    assert (centre(page, "e9")[1] > centre(page, "e1")[1]) == (side == "orange")


def test_the_tools_are_under_the_thumb_and_no_card_covers_the_board_or_the_bars(new_page):
    blue = new_page(phone=True, viewport={"width": 320, "height": 568}, locale="pt")
    blue.goto("/")
    blue.click("[data-opens=online]")
    blue.click("#online [value=online]")
    top, bottom = edges(blue, ".invite .card")
    assert edges(blue, ".player--top")[1] <= top < bottom <= edges(blue, ".player--bottom")[0]

    orange = new_page(phone=True, viewport=TALL_PHONE)
    join(orange, blue.url)
    expect(blue.locator(".invite")).to_be_hidden()
    for page in (blue, orange):
        assert 0 <= page.viewport_size["height"] - edges(page, "[data-tool=wall]")[1] < 20

    expect(blue.locator('[data-target="e2"]')).to_be_visible()
    press(blue, "e2")
    play(orange, "e8")
    resign(orange)
    expect(blue.locator(".result--won")).to_be_visible()
    expect(result(orange)).to_have_text("Ronaldo wins")
    expect(orange.locator(".result--won")).to_have_count(0)
    for page in (blue, orange):
        top, bottom = edges(page, "#result")[0], edges(page, "[data-when=rematch-possible]")[1]
        assert edges(page, ".board__canvas")[1] <= top < bottom <= page.viewport_size["height"]


def test_an_earlier_position_takes_no_move_and_gives_way_to_a_new_one(pair):
    blue, orange = pair
    play_out(blue, orange, ["e2", "a3h", "e3"])
    pawn, label = ".pawn.side--blue", "#past-label"
    expect(button(orange, "Move")).to_be_enabled()
    moves(orange).first.tap()
    expect(orange.locator(label)).to_have_text("Earlier position · 1 of 3")
    expect(orange.locator(pawn)).to_have_attribute("data-at", "e2")
    expect(orange.locator(".wall, .target")).to_have_count(0)
    press(orange, "e8")
    expect(orange.locator("#toast")).to_contain_text("This is an earlier position")
    button(orange, "Next move").tap()
    expect(orange.locator(".wall")).to_have_count(1)
    button(orange, "Back to game").tap()

    blue.keyboard.press(",")
    expect(blue.locator(label)).to_have_text("Earlier position · 2 of 3")
    blue.locator(".moves").press("Home")
    expect(blue.locator(pawn)).to_have_attribute("data-at", "e1")
    play(orange, "d9")
    expect(blue.locator(label)).to_be_hidden()
    expect(blue.locator('[data-target="e4"]')).to_be_visible()
    expect(moves(blue)).to_have_text(["e2", "a3h", "e3", "d9"])


def test_orange_is_asked_once_and_has_their_side_at_the_bottom_from_then_on(new_page, pair):
    blue, orange = pair
    expect_at_bottom(orange, "blue")
    expect(button(blue, "My side at the bottom")).to_be_hidden()
    with orange.expect_response("**/preferences/"):
        button(orange, "My side at the bottom").tap()
    expect_at_bottom(orange, "orange")
    play_out(blue, orange, ["e2", "e8"])
    resign(blue)
    orange.get_by_role("link", name="Replay").tap()
    expect_at_bottom(orange, "orange")

    elsewhere = new_page(storage_state={"cookies": orange.context.cookies()})
    join(elsewhere, invite(blue))
    expect_at_bottom(elsewhere, "orange")
    expect(button(elsewhere, "My side at the bottom")).to_be_hidden()
    with elsewhere.expect_response("**/preferences/"):
        choose_option(elsewhere, "Flip board")
    elsewhere.reload()
    expect_at_bottom(elsewhere, "blue")
    expect(button(elsewhere, "My side at the bottom")).to_be_hidden()


def test_an_offer_that_lapses_in_another_tab_leaves_the_answer_alone(pair):
    blue, orange = pair
    other = orange.context.new_page()
    other.goto(orange.url)
    expect(button(other, "My side at the bottom")).to_be_visible()
    with orange.expect_response("**/preferences/"):
        button(orange, "My side at the bottom").tap()
    expect_at_bottom(orange, "orange")
    play_out(blue, orange, ["e2", "e8", "e3", "e7", "d3", "d7"])
    expect(button(other, "My side at the bottom")).to_be_hidden()
    play_out(blue, orange, ["c3", "c7"])
    other.reload()
    expect_at_bottom(other, "orange")


def test_a_flip_that_this_browser_stored_for_orange_becomes_the_preference(pair):
    _blue, orange = pair
    room = orange.url
    orange.goto("/rules/")
    orange.evaluate("localStorage['wallpass:flip:false:true'] = true")
    with orange.expect_response("**/preferences/"):
        orange.goto(room)
    expect_at_bottom(orange, "orange")
    expect(orange.locator("[name=my_side_at_bottom]").first).to_be_checked()


def test_a_tab_that_is_open_sends_the_move_that_a_closed_one_could_not(pair):
    blue, orange = pair
    play(blue, "e2")
    other = orange.context.new_page()
    other.goto(orange.url)
    expect(button(other, "Move")).to_be_enabled()
    orange.context.set_offline(True)
    play(orange, "e8")
    orange.close()
    expect(other.locator("#game")).to_have_attribute("data-unsent", "orange")
    other.context.set_offline(False)
    expect(moves(blue)).to_have_text(["e2", "e8"])


def test_a_move_made_offline_looks_unsent_and_outlives_its_tab_but_not_its_turn(new_page, pair):
    blue, orange = pair
    context, url = orange.context, orange.url

    def move_offline_and_leave(page, move):
        expect(button(page, "Move")).to_be_enabled()
        context.set_offline(True)
        play(page, move)
        expect(page.locator(".offer", has_text="not sent yet. This device")).to_be_visible()
        expect(page.locator("#game").get_by_text("Your moves are safe")).to_be_hidden()
        expect(page.locator(".player--to-move .player__status")).to_have_text("Move not sent")
        expect(page.locator("#game")).to_have_attribute("data-unsent", "orange")
        page.close()
        context.set_offline(False)

    play(blue, "e2")
    move_offline_and_leave(orange, "e8")
    expect(moves(blue)).to_have_text(["e2"])
    orange = context.new_page()
    orange.goto(url)
    expect(moves(blue)).to_have_text(["e2", "e8"])
    expect(orange.locator("#game")).to_have_attribute("data-unsent", "")

    play(blue, "e3")
    move_offline_and_leave(orange, "e7")
    other_device = new_page(storage_state={"cookies": context.cookies()})
    other_device.goto(url)
    play_out(other_device, blue, ["a1h", "e4"])
    orange = context.new_page()
    orange.goto(url)
    play(orange, "d8")
    expect(moves(blue)).to_have_text(["e2", "e8", "e3", "a1h", "e4", "d8"])


def test_a_game_in_which_nothing_happens_leaves_the_page_alone(new_page):
    """Each change costs a layout, and a phone's battery."""
    blue, orange = new_page(), new_page(phone=True)
    join(orange, invite(blue, "5+3"))
    play(blue, "e2")
    play(orange, "e8")
    expect(blue.locator(".player__clock--ticking")).to_contain_text("4:5")
    changed = """() => new Promise((resolve) => {
      const seen = new Set();
      const everything = { subtree: true, childList: true, attributes: true };
      new MutationObserver((changes) => {
        for (const { target } of changes) seen.add(target.classList[0]);
        if (seen.has("player__clock")) setTimeout(() => resolve([...seen]), 500);
      }).observe(document.querySelector("#game"), everything);
    })"""
    wait_for(lambda: blue.evaluate(changed) == ["player__clock"], "only the clock to change")
