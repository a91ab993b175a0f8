import re

from playwright.sync_api import expect

from tests.browser import players
from tests.browser.players import button

RECORD = '[Blue "Ann"]\n[Orange "Bob"]\n\n1. e2 e8\n2. e3h d8\n3. d2 c6v\n1-0\n'


def paste(page, text):
    page.goto("/games/import/")
    page.get_by_label("Record", exact=True).fill(text)
    button(page, "Replay it").click()


def expect_position(page, blue, orange, walls):
    expect(page.locator(".pawn.side--blue")).to_have_attribute("data-at", blue)
    expect(page.locator(".pawn.side--orange")).to_have_attribute("data-at", orange)
    expect(page.locator("[data-wall]")).to_have_count(walls)


def test_buttons_keys_slider_and_list_all_walk_the_game(new_page):
    page = new_page()
    paste(page, RECORD)
    expect_position(page, "e1", "e9", 0)
    button(page, "Next move").click()
    expect_position(page, "e2", "e9", 0)
    page.keyboard.press("End")
    expect_position(page, "d2", "d8", 2)
    expect(page.locator(".player--bottom")).to_contain_text("Won")
    page.keyboard.press("ArrowLeft")
    expect_position(page, "d2", "d8", 1)
    slider = page.get_by_role("slider")
    slider.fill("1")
    slider.press("ArrowRight")
    expect_position(page, "e2", "e8", 0)
    expect(slider).to_have_attribute("aria-valuetext", "Move 2 of 6: Orange moves to e8.")
    button(page, "e3h").click()
    expect_position(page, "e2", "e8", 1)
    expect(page).to_have_url(re.compile("#3$"))
    page.reload()
    expect_position(page, "e2", "e8", 1)
    page.keyboard.press("f")
    expect(page.locator(".player--top")).to_contain_text("Ann")
    page.keyboard.press("Space")
    expect_position(page, "d2", "d8", 2)
    expect(button(page, "Play the moves")).to_have_attribute("aria-pressed", "false")


def test_a_guest_on_a_phone_finds_and_replays_a_finished_game(new_page):
    page = new_page(phone=True)
    players.start(page, "Pass & play")
    players.play_out(page, page, ["e2", "e8"])
    players.resign(page)
    expect(players.result(page)).to_be_visible()
    page.goto("/games/")
    page.get_by_role("link", name="Orange won").tap()
    expect_position(page, "e1", "e9", 0)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
    for control in page.locator("[data-step], .replay__slider, .moves__move").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= 640
    button(page, "Last position").tap()
    expect_position(page, "e2", "e8", 0)


def test_a_record_is_copied_downloaded_and_uploaded_again(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    paste(page, RECORD.replace("e3h", "he3"))
    button(page, "Share").click()
    button(page, "Copy record").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith("1. e2 e8\n2. e3h d8\n3. d2 c6v\n1-0\n")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_text() == copied
    page.goto("/games/import/")
    page.get_by_label("Or a text file").set_input_files(download.value.path())
    button(page, "Replay it").click()
    expect(players.moves(page)).to_have_count(6)


def test_a_refusal_keeps_what_was_typed(new_page):
    page = new_page()
    paste(page, "\ne2 e8 e4")
    expect(page.get_by_role("alert")).to_contain_text("Move 3, “e4”")
    huge = {"name": "film.mp4", "mimeType": "video/mp4", "buffer": b"x" * 3_000_000}
    page.get_by_label("Or a text file").set_input_files(huge)
    button(page, "Replay it").click()
    expect(page.get_by_role("alert")).to_contain_text("over 2 MB")
    expect(page.get_by_label("Record", exact=True)).to_have_value("\ne2 e8 e4")
