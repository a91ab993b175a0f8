"""The tutorial from start to finish, with each kind of hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.members import link
from tests.browser.players import (
    button,
    heard,
    invite,
    join,
    moves,
    place_wall,
    play,
    press,
    preview_wall,
)

STEPS = [["e2"], ["d8", "d9"], ["d5h"], ["e5v"], ["e7"], ["f6"], ["e6h"], ["g2h", "c7", "c8", "c9"]]
KEYS = {
    "e2": "Up",
    "d8": "Left",
    "d9": "Up",
    "d5h": "w Up Up Left",
    "e5v": "w r Up Up",
    "e7": "Up Up",
    "f6": "Up Right",
    "e6h": "w Up Up Right",
    "g2h": "w Down Down Down Down Right Right Right Right",
    "c7": "Up",
    "c8": "Up",
    "c9": "Up",
}


def says(page):
    return page.locator("#coach-says")


def make(page, move, device):
    expect(button(page, "Move")).to_be_enabled()
    if device == "keys":
        for key in KEYS[move].split():
            page.keyboard.press(key if len(key) == 1 else f"Arrow{key}")
        page.keyboard.press("Enter")
    elif len(move) == 2:
        expect(page.locator(f'[data-target="{move}"]')).to_be_visible()
        press(page, move)
    elif (move, device) == ("e6h", "touch"):
        preview_wall(page, move)
    else:
        place_wall(page, move)
    page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize(
    ("device", "how_to_rotate"),
    [("mouse", "right-click"), ("touch", "tap the round arrow"), ("keys", "Press W, press R")],
)
def test_the_whole_tutorial(new_page, device, how_to_rotate):
    page = new_page(phone=device == "touch")
    page.goto("/")
    link(page, "New here? Take the tutorial").click()
    for number, step in enumerate(STEPS, 1):
        expect(page.locator("#coach-count")).to_have_text(f"{number}/8")
        if step == ["e5v"]:
            expect(page.locator("#coach-how")).to_contain_text(how_to_rotate)
        for move in step:
            make(page, move, device)
        expect(button(page, "Next")).to_be_focused()
        if step == ["e6h"]:
            expect(says(page)).to_contain_text("Refused: that seals in Orange.")
            expect(page.locator(".preview--illegal")).to_be_visible()
        if device == "keys":
            page.keyboard.press("Enter")
        else:
            button(page, "Next").tap() if device == "touch" else button(page, "Next").click()
    expect(button(page, "Play the computer")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/room/"))


def test_a_wrong_try_or_a_lost_connection_is_no_dead_end(new_page):
    page = new_page()
    page.goto("/")
    page.route("**/preferences/", lambda route: route.abort(), times=1)
    with page.expect_response("/preferences/"):
        page.locator("label:has([value=messi])").click()
    page.goto("/tutorial/#diagonal")
    expect(page.locator('[data-target="d6"]')).to_be_visible()
    assert "messi" in page.locator(".pawn.side--blue image").get_attribute("href")
    assert "ronaldo" in page.locator(".pawn.side--orange image").get_attribute("href")
    press(page, "e7")
    expect(says(page)).to_contain_text("A wall is in the way.")
    expect(heard(page)).to_contain_text("Outlined: d6.")
    press(page, "e4")
    expect(says(page)).to_have_text("Go to the square on the left or the right of Orange.")
    expect(page.locator(".pawn.side--blue")).to_have_attribute("data-at", "e5")
    page.context.set_offline(True)
    make(page, "d6", "mouse")
    expect(says(page)).to_contain_text("The server did not answer.")
    page.context.set_offline(False)
    page.route("**/*move=d6", lambda _never_answered: None, times=1)
    make(page, "d6", "mouse")
    expect(page.locator("#coach-how")).to_have_text("Waiting for the server…")
    expect(page.locator(".pawn.side--blue")).to_have_attribute("data-at", "e5")
    make(page, "d6", "mouse")
    button(page, "Next").click()
    button(page, "Skip").click()
    page.reload()
    expect(page.locator("#coach-title")).to_have_text("Win the race")
    link(page, "Leave the tutorial").click()
    expect(button(page, "Pass & play")).to_be_visible()


def test_a_wall_that_overlaps_until_it_is_rotated_is_no_wrong_try(new_page):
    page, judged = new_page(phone=True), []
    page.goto("/tutorial/#rotate")
    page.on("request", lambda request: "move=" in request.url and judged.append(request.url))
    place_wall(page, "e5v")
    expect(button(page, "Next")).to_be_visible()
    assert [url.partition("?")[2] for url in judged] == ["move=e5v"]


def test_a_game_is_untouched_and_calls_its_player_back(new_page):
    host, guest = new_page(), new_page()
    join(guest, invite(host))
    play(host, "e2")
    button(host, "Game options").click()
    link(host, "Tutorial").click()
    make(host, "d1", "mouse")
    expect(button(host, "Next")).to_be_visible()
    play(guest, "e8")
    expect(host.locator("#running-game")).to_contain_text("Your turn")
    expect(guest.locator(".player.side--blue .player__status")).to_have_text("To move")
    link(host.locator("#game"), "Back to game").click()
    expect(moves(host)).to_have_text(["e2", "e8"])
