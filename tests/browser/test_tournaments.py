"""A club night, and watching."""

import re

from playwright.sync_api import expect

from tests.browser.members import from_menu, link, member
from tests.browser.players import button, choose_option, heard, play, resign, result

ROOM = re.compile("/room/")


def test_a_club_night_from_the_link_to_the_podium(new_page):
    organiser, phone = member(new_page(), "Teacher"), new_page(phone=True)
    from_menu(organiser, "Tournaments")
    link(organiser, "New tournament").click()
    organiser.get_by_label("Name").fill("Class 7b")
    organiser.get_by_label("Rounds", exact=True).fill("2")
    organiser.get_by_label("I start each round myself").check()
    button(organiser, "Create the tournament").click()
    address = organiser.get_by_label("Invitation link", exact=True).input_value()
    pages = {"Ana": phone, "Bo": new_page(), "Cy": new_page()}
    for name, page in pages.items():
        page.goto(address)
        page.get_by_label("Your nickname").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"You are in, as {name}.")).to_be_visible()
    expect(organiser.locator(".entrants li")).to_have_text(list(pages))

    def seated():
        """Blue, Orange, and the one with the bye."""
        names = organiser.locator(".pairings b").all_inner_texts()
        for name in names[:2]:
            expect(pages[name]).to_have_url(ROOM)
        return [pages[name] for name in names[:3]]

    button(organiser, "Start the tournament").click()
    link(organiser, "Rounds").click()
    expect(organiser.get_by_role("heading", name="Round 1")).to_be_visible()
    blue, orange, resting = seated()
    expect(heard(resting)).to_contain_text("You have a bye")
    expect(blue.locator(".offer:visible")).to_contain_text("or you forfeit the game")
    link(resting, "Projector view").click()
    play(blue, "e2")
    expect(resting.locator(".small-board")).to_contain_text("1 move")
    resting.go_back()
    # Leaving the board for the standings does not send a player straight back.
    orange.evaluate("sessionStorage.clear()")  # as if a notice had led here
    orange.reload()
    button(orange, "Game options").click()
    link(orange, "Tournament").click()
    expect(orange.locator("[data-entrants][aria-current]")).to_be_visible()
    orange.get_by_role("link", name="Play your game against").click()
    resign(orange)
    expect(blue.locator("#result")).to_contain_text("Round 2 starts when the organiser says")
    expect(button(blue, "Rematch")).to_be_hidden()
    link(orange, "Back to tournament").click()

    first_room = blue.url
    button(organiser, "Start round 2 now").click()
    expect(blue).not_to_have_url(first_room)  # from the result card
    link(organiser, "Rounds").click()
    expect(organiser.get_by_role("heading", name="Round 2")).to_be_visible()
    blue, _orange, resting = seated()
    organiser.get_by_role("link", name="Set the result of").click()
    organiser.get_by_label("Drawn").check()
    button(organiser, "Set the result").click()
    expect(result(blue)).to_have_text("Draw")
    expect(resting.locator(".podium__step")).to_have_count(3)


def test_a_quick_match_moves_on_the_watch_page_and_its_players_see_the_watcher(new_page):
    first, second, watcher = new_page(phone=True), new_page(), new_page(phone=True)
    sockets = []
    watcher.on("websocket", lambda socket: sockets.append(socket.url))
    watcher.goto("/watch/")
    for page in (first, second):
        page.goto("/quick-match/")
    for page in (first, second):
        expect(page.locator(".pawn")).to_have_count(2)
    blue = first if first.title().startswith("●") else second
    board = watcher.locator(f'.small-board[href$="{blue.url[-18:]}"]')
    board.focus()
    play(blue, "e2")
    expect(board.locator(".picture__pawn.side--blue")).to_have_attribute(
        "transform", "translate(441 741)"
    )
    expect(board).to_be_focused()
    assert len(sockets) == 1
    board.tap()
    expect(first.get_by_role("img", name="1 person is watching")).to_be_visible()
    choose_option(first, "Call off")
