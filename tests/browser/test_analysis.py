import re

import pytest
from playwright.sync_api import expect

from tests.browser import players, taps
from tests.browser.players import button, heard
from tests.browser.test_replay import expect_position

COMMENTED = '[White "Ann"]\n[Black "Bob"]\n1. e2 e8 {<b>Solid} 2. e3!? (2. d2 d8) e7 1-0'
NOTE = "A {brace}, a \\ and 100% & more"


def from_menu(page, name):
    button(page, "More").click()
    button(page, name).click()


def move(page, square):
    expect(page.locator(f'[data-target="{square}"]')).to_be_visible()
    players.press(page, square)
    expect(current(page)).to_contain_text(square)


def current(page):
    return page.locator(".tree [aria-current]")


def main_line(page):
    return page.locator(".tree > .moves__move")


@pytest.mark.parametrize("phone", [False, True])
def test_a_commented_game_is_pasted_branched_from_put_to_master_and_shared(new_page, phone):
    page = new_page(phone=phone)
    page.goto("/analysis/")
    from_menu(page, "Open or paste")
    page.get_by_label("A record or a position").fill(COMMENTED)
    button(page, "Analyse").click()
    expect(page.locator(".tree__comment")).to_have_text("<b>Solid")
    button(page, "Next move").click()
    move(page, "f9")
    button(page, "Comment").click()
    page.locator("#comment-text").fill(NOTE)
    button(page, "Done").click()
    button(page, "Ask Master").click()
    lines = page.locator(".best-lines__line")
    expect(lines).to_have_count(3, timeout=120_000)
    expect(lines.first).to_contain_text(re.compile(r"2\..*Blue \d+%"))
    best = page.locator("[data-advice]").get_attribute("data-advice")
    lines.first.click()
    expect(current(page)).to_have_text(f"2. {best}")
    from_menu(page, "Share")
    link = page.get_by_label("Link", exact=True).input_value()

    other = new_page(phone=not phone)
    other.goto(link)
    expect(other.locator(".tree")).to_have_text(page.locator(".tree").text_content())
    expect(other.locator(".tree__comment")).to_have_text(["<b>Solid", NOTE])
    expect(current(other)).to_have_text(f"2. {best}")
    expect(other.locator(".player--bottom")).to_contain_text("Ann")
    button(page, "Keep in My games").click()
    page.get_by_role("link", name="Read the comments and variations").click()
    expect(page.locator(".tree__variation")).to_have_count(2)


def test_the_tree_is_changed_by_keyboard_and_outlasts_a_reload_and_a_night(new_page):
    page = new_page()
    page.goto("/analysis/?moves=e2+e8+e3")
    expect(current(page)).to_have_text("2. e3")
    page.keyboard.press("ArrowLeft")
    expect(page.locator('[data-target="d2"]')).to_be_visible()
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("Enter")
    expect(heard(page)).to_contain_text("Blue moves to d2. In a variation. There is 1 other move")
    page.keyboard.press("v")
    page.reload()
    expect(main_line(page)).to_have_text(["1. e2", "e8", "2. d2"])
    page.keyboard.press("ArrowDown")
    expect(current(page)).to_have_text("2. e3")
    page.keyboard.press("Delete")
    expect(page.locator(".tree__variation")).to_have_count(0)
    page.keyboard.press("u")
    page.keyboard.press("g")
    expect(page.locator('[data-effect="e5h"]')).to_have_text("11")
    page.keyboard.press("s")
    expect(heard(page)).to_contain_text("Blue's shortest route, 6 steps")
    tomorrow = page.context.new_page()
    tomorrow.goto("/analysis/")
    expect(tomorrow.locator(".tree__variation")).to_have_text("2. e3")
    from_menu(tomorrow, "Open or paste")
    button(tomorrow, "New board").click()
    expect_position(tomorrow, "e1", "e9", 0)
    from_menu(tomorrow, "Open or paste")
    tomorrow.locator(".recent button").click()
    expect_position(tomorrow, "e3", "e8", 0)


def test_a_position_is_set_up_by_finger_and_played_on_one_device(new_page):
    page = new_page(phone=True)
    page.goto("/analysis/")
    from_menu(page, "Set up a position")
    for square in ("b4", "e9", "g6"):
        players.press(page, square)
    for wall in ("c3h", "c3v"):
        players.place_wall(page, wall)
    expect(page.get_by_role("alert")).to_have_text("The wall c3h crosses c3v.")
    button(page, "Analyse").tap()
    page.reload()
    button(page, "Remove c3v").tap()
    page.get_by_role("group", name="To move").get_by_text("Orange").tap()
    page.get_by_role("combobox", name="Blue").select_option("3")
    expect(page.locator("#editor-fen")).to_have_value("c3 / / b4 g6 / 3 10 / 2")
    button(page, "Analyse").tap()
    move(page, "g5")
    from_menu(page, "Play on")
    button(page, "Pass & play").tap()
    expect(page.locator(".player--top")).to_contain_text("Practice")
    expect_position(page, "b4", "g5", 1)


def test_a_line_tried_in_a_game_over_days_is_still_there_after_the_next_move(new_page):
    blue, orange = new_page(), new_page()
    players.join(orange, players.invite(blue, "3 days"))
    for square in ("d1", None):
        button(blue, "Game options").click()
        blue.get_by_role("link", name="Try moves").click()
        if square:
            move(blue, square)
            blue.get_by_role("link", name="Back to the game").click()
            players.play(blue, "e2")
            expect(players.moves(orange)).to_have_text(["e2"])
    expect(blue.locator(".tree")).to_have_text("1. e21. d1")
    expect(current(blue)).to_have_text("1. e2")
    expect(button(blue, "Ask Master")).to_have_count(0)


def test_an_import_is_previewed_and_can_be_read_the_other_way(new_page):
    page = new_page(phone=True)
    page.goto("/games/import/")
    page.get_by_label("Record", exact=True).fill("e2 e8 d4h")
    page.get_by_label("Walls are named by their upper left square").check()
    expect(page.locator("#import-preview")).to_contain_text("Read under another convention")
    button(page, "Replay it").tap()
    expect(players.moves(page)).to_have_text(["e2", "e8", "d3h"])
    page.goto("/games/import/")
    games = {"name": "games.txt", "mimeType": "text/plain", "buffer": b"1. e2 e8 *\n" * 60}
    page.get_by_label("Or a text file").set_input_files(games)
    button(page, "Import the games").tap()
    expect(page.locator("#import-progress")).to_contain_text("Imported: 60 of 60.")


def test_a_page_that_has_fallen_behind_writes_over_nothing(new_page):
    behind = new_page()
    behind.goto("/analysis/")
    move(behind, "e2")
    ahead = behind.context.new_page()
    ahead.goto("/analysis/")
    move(ahead, "e8")
    behind.keyboard.press("ArrowLeft")
    move(behind, "d1")
    from_menu(behind, "Open or paste")
    expect(behind.locator(".recent .truncate")).to_have_text(["e2", "e2 e8"])


def test_a_double_tap_on_delete_deletes_one_move(new_page):
    page = new_page(phone=True, real_timing=True)
    page.goto("/analysis/?moves=e2+e8+e3")
    expect(current(page)).to_have_text("2. e3")
    taps.pause(page)
    taps.double_tap(page, taps.middle(button(page, "Delete")))
    taps.pause(page)
    expect(main_line(page)).to_have_text(["1. e2", "e8"])
