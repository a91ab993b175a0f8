"""A game in which walls already stand and Orange moves first, from the import to the review."""

import pytest
from playwright.sync_api import expect

from tests.browser import players
from tests.browser.players import button, heard
from tests.browser.test_replay import expect_position, paste
from tests.support.records import SET_FEN, SET_MOVES


def expect_hands(page, blue, orange):
    expect(page.locator(".player.side--blue .player__walls b")).to_have_text(str(blue))
    expect(page.locator(".player.side--orange .player__walls b")).to_have_text(str(orange))


def expect_to_move(page, side):
    expect(page.locator(".player--to-move")).to_have_attribute("data-side", side)


@pytest.mark.parametrize("phone", [False, True])
def test_a_pasted_position_is_played_with_a_friend_and_reviewed(new_page, phone):
    blue, orange = new_page(phone=phone), new_page(phone=phone)
    paste(blue, SET_FEN)
    expect_position(blue, "e4", "e7", 3)
    expect_to_move(blue, "orange")
    button(blue, "Play from here").click()
    button(blue, "Invite a friend").click()
    orange.goto(blue.get_by_label("Invitation link", exact=True).input_value())
    expect(orange.get_by_text("Walls in hand: Blue 8, Orange 9.")).to_be_visible()
    button(orange, "Join room").click()
    expect(orange.locator(".toast")).to_contain_text("You are Orange and move first.")
    expect_to_move(blue, "orange")

    players.play_out(orange, blue, SET_MOVES)
    expect_position(orange, "e5", "e6", 5)
    expect(heard(orange)).to_contain_text("Blue moves to e5.")
    expect_hands(orange, 7, 8)
    expect(orange.locator(".wall.side--neutral")).to_have_count(3)
    expect(orange.locator(".wall.side--orange")).to_have_attribute("data-wall", "h7v")
    expect(orange.locator(".moves li")).to_have_text(["…e6", "a1hh7v", "e5"])
    players.moves(blue).first.click()
    expect_position(blue, "e4", "e6", 3)
    expect(heard(blue)).to_contain_text("Orange moves to e6.")
    expect_hands(blue, 8, 9)

    players.resign(orange)
    blue.get_by_role("link", name="Review").click()
    expect(blue.locator(".summary__side")).to_have_count(2, timeout=120_000)
    players.moves(blue).nth(1).click()
    expect(blue.locator(".comment__move")).to_have_text("2. a1h")
    players.moves(blue).first.click()
    expect(blue.locator(".comment__move")).to_have_text("1… e6")
    button(blue, "Previous move").click()
    button(blue, "Try moves").click()
    expect(blue.locator('[data-target="d7"]')).to_be_visible()
    players.press(blue, "d7")
    expect(blue.locator(".comment__judgement")).to_contain_text("Master would play")
    button(blue, "Play on").click()
    expect(blue.locator(".play-on__from")).to_have_text("After 1… d7, with Blue to move.")
    button(blue, "Play as Blue").click()
    expect(button(blue, "Game options")).to_be_visible()
    expect_position(blue, "e4", "d7", 3)


def test_master_opens_as_orange(new_page):
    page = new_page()
    paste(page, f"{SET_FEN}\n1... e6")
    button(page, "Details").click()
    button(page, "Play this position").click()
    button(page, "Play Master as Blue").click()
    expect(page.locator(".player--bottom")).to_contain_text("Your turn", timeout=120_000)
    expect(players.moves(page)).to_have_count(1)
