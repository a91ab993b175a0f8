"""The board's controls, on one device."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import (
    button,
    centre,
    choose_option,
    moves,
    play,
    play_out,
    press,
    result,
    start,
)
from tests.support.records import BLUE_WINS


@pytest.fixture
def desktop(new_page):
    page = new_page()
    start(page, "Pass & play")
    return page


@pytest.fixture
def phone(new_page):
    page = new_page(phone=True)
    start(page, "Pass & play")
    return page


def expect_preview(page, wall):
    expect(page.locator(".preview")).to_have_attribute("data-preview", wall)


def test_a_whole_game_by_touch_then_a_rematch(phone):
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.locator(".board").bounding_box()["width"] == 360
    play_out(phone, phone, ["a4h", "h5v", *BLUE_WINS])
    expect(result(phone)).to_have_text("Ronaldo wins")
    button(phone, "Rematch").tap()
    expect(moves(phone)).to_have_count(0)
    expect(phone.locator(".player.side--blue .player__name")).to_have_text("Messi")
    expect(phone.locator(".player.side--orange .player__score b")).to_have_text("1")


def test_a_touch_only_previews_until_ok(phone):
    button(phone, "Place wall").tap()
    press(phone, "c3h")
    expect_preview(phone, "c3h")
    press(phone, "c3h")
    button(phone, "Rotate").tap()
    expect_preview(phone, "c3v")
    button(phone, "Cancel").tap()
    expect(phone.locator(".preview")).to_have_count(0)
    button(phone, "Place wall").tap()
    press(phone, "c3h")
    press(phone, "g2h")
    expect_preview(phone, "g2v")
    expect(moves(phone)).to_have_count(0)
    button(phone, "OK").tap()
    expect(moves(phone)).to_have_text(["g2v"])
    expect(button(phone, "Move")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_the_touch_buttons_are_large_on_screen_and_clear_of_the_wall(phone, size):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    button(phone, "Place wall").tap()
    for square in ("a1", "h8", "h1", "a8", "d5"):
        press(phone, f"{square}h")
        for orientation in "hv":
            expect_preview(phone, square + orientation)
            # Found and measured in one step: lifting the finger draws the wall again.
            wall = phone.evaluate("document.querySelector('.preview rect').getBoundingClientRect()")
            for name in ("OK", "Cancel", "Rotate"):
                box = button(phone, name).bounding_box()
                assert min(box["width"], box["height"]) >= 43.99
                assert 0 <= box["x"] <= size[0] - box["width"]
                assert 0 <= box["y"] <= size[1] - box["height"]
                assert any(
                    box[at] >= wall[at] + wall[extent] or wall[at] >= box[at] + box[extent]
                    for at, extent in (("x", "width"), ("y", "height"))
                )
            button(phone, "Rotate").tap()
            phone.evaluate(
                "Promise.allSettled(document.getAnimations().map((each) => each.finished))"
            )


def test_a_pinch_a_scroll_or_a_cancelled_touch_plays_nothing(phone):
    screen = phone.context.new_cdp_session(phone)

    def touch(kind, *squares):
        points = [dict(zip("xy", centre(phone, square), strict=True)) for square in squares]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for tool in ("Move", "Place wall"):
        button(phone, tool).click()
        touch("touchStart", "e2")
        touch("touchCancel")
        touch("touchStart", "e6")
        touch("touchMove", "e4")
        touch("touchMove", "e2")
        touch("touchEnd")
        touch("touchStart", "e2", "e8")
        touch("touchMove", "e2", "e5")
        touch("touchEnd")
    phone.reload()
    play(phone, "d1")
    expect(moves(phone)).to_have_text(["d1"])


@pytest.mark.parametrize(
    ("wall", "why"),
    [("e2h", "Seals in Blue"), ("b5h", "Overlaps a wall"), ("d1h", "Crosses a wall")],
)
def test_an_illegal_preview_says_why_and_cannot_be_confirmed(phone, wall, why):
    play_out(phone, phone, ["d1v", "f1v", "a5h"])
    button(phone, "Place wall").tap()
    press(phone, wall)
    expect(phone.locator(".bubble__reason")).to_have_text(why)
    expect(phone.locator(".preview--illegal path")).to_be_visible()
    expect(button(phone, "OK")).to_be_disabled()


def test_the_wall_follows_the_mouse_and_r_rotates_it(desktop):
    button(desktop, "Place wall").click()
    for wall in ("b2h", "f6h"):
        desktop.mouse.move(*centre(desktop, wall))
        expect_preview(desktop, wall)
    desktop.keyboard.press("r")
    expect_preview(desktop, "f6v")
    press(desktop, "f6v")
    expect(desktop.locator('.wall[data-wall="f6v"]')).to_be_visible()
    expect(desktop.locator(".player.side--blue .player__walls b")).to_have_text("9")


def test_the_keyboard_alone_plays_a_whole_game(desktop):
    def keys(*names):
        expect(button(desktop, "Move")).to_be_enabled()
        count = moves(desktop).count()
        for name in names:
            desktop.keyboard.press(name)
        expect(moves(desktop)).to_have_count(count + 1)
        desktop.evaluate("new Promise(requestAnimationFrame)")

    keys("w", "Escape", "w", "r", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
    keys("ArrowLeft", "Enter")
    for _ in range(7):
        keys("ArrowUp", "Enter")
        keys("ArrowDown", "Enter")
    expect(button(desktop, "Move")).to_be_enabled()
    desktop.get_by_label("Type a move").focus()
    keys("E", "9", "Enter")
    expect(result(desktop)).to_have_text("Ronaldo wins")
    expect(moves(desktop).first).to_have_text(re.compile("[bc]1v"))


def test_flip_theme_and_portrait_are_remembered(desktop):
    assert centre(desktop, "e1")[1] > centre(desktop, "e9")[1]
    choose_option(desktop, "Flip board")
    button(desktop, "Game options").click()
    with desktop.expect_response("**/preferences/"):
        desktop.locator("#game-options").get_by_text("Dark").click()
    desktop.reload()
    expect(desktop.locator("html")).to_have_attribute("data-theme", "dark")
    play(desktop, "e2")
    assert centre(desktop, "e1")[1] < centre(desktop, "e9")[1]
    desktop.goto("/")
    with desktop.expect_response("**/preferences/"):
        desktop.locator(".pick", has_text="Messi").click()
    desktop.reload()
    expect(desktop.get_by_role("radio", name="Messi")).to_be_checked()


def test_every_module_of_the_board_is_asked_for_at_once(desktop):
    loaded, declared = desktop.evaluate(
        """() => [
            performance.getEntriesByType("resource").map(({ name }) => name),
            [...document.querySelectorAll("[src], [rel=modulepreload]")]
                .map((each) => each.src ?? each.href),
        ]"""
    )
    modules = {url for url in loaded if re.search("/static/js/", url)}
    assert len(modules) > 20
    assert modules <= set(declared)
