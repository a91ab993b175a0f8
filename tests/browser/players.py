"""Playing the wall game in a page, as a person does."""

import re

from playwright.sync_api import expect

from tests.support.records import BLUE_WINS


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def start(page, mode):
    """Press a button of the main screen: `Play the computer` or `Pass & play`."""
    page.goto("/")
    button(page, mode).click()
    expect(page.locator(".pawn")).to_have_count(2)


def invite(page, clock="None"):
    """Make an online room and return its invitation link."""
    page.goto("/")
    button(page, "Online").click()
    page.locator("#online").get_by_text(clock, exact=True).click()
    button(page, "Invite a friend").click()
    return page.get_by_label("Invitation link", exact=True).input_value()


def join(page, link):
    page.goto(link)
    button(page, "Join room").click()
    expect(page.locator(".pawn")).to_have_count(2)


def is_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def centre(page, move):
    """Where a square's or a wall's centre is on the screen."""
    squares = [move[:2]]
    if len(move) == 3:
        squares.append(f"{chr(ord(move[0]) + 1)}{int(move[1]) + 1}")
    boxes = [page.locator(f'[data-square="{square}"]').bounding_box() for square in squares]
    x = sum(box["x"] + box["width"] / 2 for box in boxes) / len(boxes)
    return x, sum(box["y"] + box["height"] / 2 for box in boxes) / len(boxes)


def press(page, move):
    (page.touchscreen.tap if is_touch(page) else page.mouse.click)(*centre(page, move))


def moves(page):
    return page.locator(".moves__move")


def heard(page):
    """What a screen reader has been told lately."""
    return page.locator("#announcer")


def play(page, move):
    """Wait for the turn, and make a move by mouse or by finger, whichever the page has."""
    expect(button(page, "Move")).to_be_enabled()
    before = moves(page).count()
    if len(move) == 2:
        expect(page.locator(f'[data-target="{move}"]')).to_be_visible()
        press(page, move)
    else:
        place_wall(page, move)
    expect(moves(page).nth(before)).to_have_text(move)
    page.evaluate("new Promise(requestAnimationFrame)")


def preview_wall(page, wall):
    button(page, "Place wall").click()
    touch = is_touch(page)
    (page.touchscreen.tap if touch else page.mouse.move)(*centre(page, wall))
    preview = page.locator(".preview")
    expect(preview).to_have_attribute("data-preview", re.compile(wall[:2]))
    if preview.get_attribute("data-preview") != wall:
        button(page, "Rotate").tap() if touch else page.keyboard.press("r")
    expect(preview).to_have_attribute("data-preview", wall)


def place_wall(page, wall):
    preview_wall(page, wall)
    if is_touch(page):
        button(page, "OK").tap()
    else:
        press(page, wall)


def play_out(blue, orange, record=BLUE_WINS, start=0):
    for ply, move in list(enumerate(record))[start:]:
        play((blue, orange)[ply % 2], move)


def choose_option(page, name):
    button(page, "Game options").click()
    page.locator("#game-options").get_by_role("button", name=name).click()


def resign(page):
    choose_option(page, "Resign")
    page.locator("#confirm-resign").get_by_role("button", name="Resign").click()


def result(page):
    return page.locator("#result h2")


def wait(site, link, seconds):
    """Move a room's clocks on."""
    room = f"Room.objects.get(code={link.split('/')[-2]!r})"
    site.python(f"from tests.support.rooms import *; Match({room}, None, None).wait({seconds})")
