"""The wall game by keyboard alone, and what a screen reader is told."""

import re

from playwright.sync_api import expect

from tests.browser.players import button, choose_option, heard, invite, join, play, resign, start


def keys(page, names):
    for name in names.split():
        page.keyboard.press(f"Arrow{name}" if name in {"Up", "Down", "Left", "Right"} else name)


def hears(page, words):
    """Wait for the words, then forget them, so that the next wait needs new ones."""
    expect(heard(page)).to_contain_text(words)
    heard(page).evaluate("(region) => region.replaceChildren()")


def tab_to(page, name):
    for _ in range(40):
        if button(page, name).evaluate("(button) => button === document.activeElement"):
            return
        keys(page, "Tab")
    raise AssertionError(f"Tab never reaches {name}")


def type_in(page, text):
    page.keyboard.type(f"/{text}\n")
    keys(page, "Escape")


def test_a_whole_game_with_offers_and_a_rematch(new_page):
    blue, orange = new_page(), new_page()
    join(orange, invite(blue, "10+5"))
    board = blue.locator(".board__canvas")
    hears(blue, "You are Blue and move first.")
    keys(blue, "w Up")
    hears(blue, "horizontal wall at e2. Allowed. Between rows 2 and 3, along e and f.")
    keys(blue, "Left Left Enter")
    hears(orange, "Blue places a horizontal wall at c2.Your turn.")
    keys(blue, "Enter")
    hears(blue, "You have no move to make now.")
    type_in(orange, "c2v")
    hears(orange, "Crosses a wall")
    type_in(orange, "d1v")
    hears(blue, "Orange places a vertical wall at d1.Your turn.")

    keys(blue, "p")
    hears(blue, "Blue is on e1, heading for row 9, with 9 walls left. Wall on the left. Orange is")
    keys(blue, "a")
    hears(blue, "Horizontal walls: c2. Vertical walls: d1.")
    keys(blue, "m")
    hears(blue, "can go to e2 (up) and f1 (right). A wall can go in 121 places. Overlaps a wall: ")
    type_in(blue, "last")
    hears(blue, "Orange places a vertical wall at d1.")
    keys(blue, "t")
    hears(blue, re.compile(r"Blue, Ronaldo, Your turn, \d+ minutes.*Orange, Messi, \d+ minutes"))
    keys(blue, "Left Enter")
    hears(blue, "d1. Wall on the right.The pawn cannot go to d1.")
    keys(blue, "Escape")

    keys(orange, "o")
    tab_to(orange, "Offer a draw")
    keys(orange, "Enter")
    hears(blue, "Your opponent offers a draw.Press O to answer.")
    keys(blue, "o Tab Enter")
    hears(orange, "No draw. Play on.")
    expect(board).to_be_focused()

    for rank in range(2, 9):
        keys(blue, "Up")
        hears(blue, f"e{rank}, a legal move.")
        keys(blue, "Enter")
        hears(orange, f"Blue moves to e{rank}.Your turn.")
        keys(orange, "Down Enter" if rank > 2 else "Right Enter")
        hears(blue, f"Orange moves to f{11 - rank}.Your turn.")
    blue.keyboard.type("/e9\n")
    hears(blue, "You win! Goal! Ronaldo reached the far row.")
    hears(orange, "Ronaldo wins. Goal!")
    card = blue.locator("#result")
    expect(card).to_be_focused()
    keys(blue, "Tab Enter")
    hears(orange, "Your opponent offers a rematch.")
    expect(card).to_be_focused()
    keys(orange, "o Enter")
    hears(blue, "Kick-off! You are Orange.")
    expect(board).to_be_focused()
    expect(orange.locator(".board__canvas")).to_be_focused()
    orange.close()
    hears(blue, "Your opponent is away.")


def test_a_clock_running_down_is_announced(new_page):
    blue, orange = new_page(), new_page()
    join(orange, invite(blue, "3+2"))
    play(blue, "e2")
    play(orange, "e8")
    expect(blue.locator(".side--blue .player__clock--ticking")).to_be_visible()
    blue.evaluate("() => { const now = Date.now; Date.now = () => now() + 135_000; }")
    hears(blue, re.compile(r"Your clock: \d+ seconds\."))


def test_a_phones_screen_reader_has_buttons_and_a_replay_can_be_read(new_page):
    page = new_page(phone=True)
    start(page, "Pass & play")
    # A screen reader presses a button wherever it is drawn.
    button(page, "Go to e2 (up)").dispatch_event("click")
    hears(page, "Blue moves to e2.")
    expect(button(page, "Go to e8 (down)")).to_be_attached()
    page.get_by_label("Type a move").fill("e2h")
    keys(page, "Enter")
    hears(page, "Orange places a horizontal wall at e2.")
    button(page, "Read the walls").dispatch_event("click")
    hears(page, "Horizontal walls: e2.")
    choose_option(page, "Keyboard help")
    expect(page.locator("#board-help")).to_contain_text("Read the legal moves")
    keys(page, "Escape")
    resign(page)
    page.locator("#result").get_by_role("link", name="Replay").click()
    expect(page.locator(".replay__count")).to_have_text("0 / 2")
    keys(page, "End p")
    hears(page, "Blue is on e2, heading for row 9, with 10 walls left. Wall above.")
    keys(page, "Shift+ArrowLeft")
    hears(page, "d2.")
    expect(page.locator(".replay__count")).to_have_text("2 / 2")
