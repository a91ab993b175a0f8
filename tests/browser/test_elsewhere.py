"""A player who is on another page of the site than their game."""

import re

from playwright.sync_api import expect

from tests.browser.members import PASSWORD, from_menu, link
from tests.browser.players import button, choose_option, invite, join, moves, play


def test_a_guest_who_signs_up_during_a_live_game_sees_it_and_is_not_gone(new_page):
    blue, orange = new_page(phone=True), new_page()
    join(orange, invite(blue, "5+3"))
    play(blue, "e2")
    from_menu(blue, "Sign up")
    bar = blue.locator("#running-game")
    expect(bar).to_contain_text("Their turn")
    blue.get_by_label("Username").fill("Wanderer")
    play(orange, "e8")
    expect(bar).to_contain_text("Your turn")
    expect(bar.get_by_role("timer")).to_have_text(re.compile(r"4:[345]\d"))
    choose_option(orange, "Offer a draw")
    expect(bar).to_contain_text("Offers a draw")

    blue.get_by_label("Password", exact=True).fill(PASSWORD)
    blue.get_by_label("Password (again)").fill(PASSWORD)
    button(blue, "Sign up").click()
    expect(orange.locator(".player.side--blue")).to_contain_text("Wanderer")
    blue.goto("/rules/")
    expect(orange.locator(".player.side--blue").get_by_label("Connected")).to_be_visible()
    link(blue, "Back to game").click()
    play(blue, "e3")
    expect(bar).to_be_hidden()


def test_next_game_goes_through_the_games_that_are_waiting(new_page):
    blue, orange = new_page(phone=True), new_page()
    first, second = invite(blue), invite(blue)
    join(orange, first)
    join(orange, second)
    next_game = link(blue, "Next game")
    expect(blue).to_have_title(re.compile("Your turn"))
    expect(next_game).to_be_hidden()
    play(blue, "e2")
    next_game.click()
    expect(blue).to_have_url(first)
    play(blue, "d1")
    expect(moves(blue)).to_have_text(["d1"])
    expect(next_game).to_be_hidden()
    play(orange, "e8")
    expect(next_game).to_be_visible()
