"""The main screen: what Enter does, and what is in sight."""

import json

from playwright.sync_api import expect

from tests.browser.players import button, invite, join
from tests.browser.taps import pause


def room_of(page):
    page.wait_for_url("**/room/*/")
    return json.loads(page.locator("#room-start").text_content())["snapshot"]


def test_enter_starts_what_was_being_chosen_and_on_its_own_terms(new_page):
    page = new_page(real_timing=True)
    # The portrait must hold even if it could not be saved.
    page.route("**/preferences/", lambda route: route.fulfill(status=400))
    page.goto("/")
    page.locator(".pick", has_text="Messi").click()
    button(page, "Online").click()
    pause(page)
    page.locator("#online").get_by_text("10+5", exact=True).click()
    page.keyboard.press("Enter")
    snapshot = room_of(page)
    assert (snapshot["room"]["mode"], snapshot["room"]["time_control"]) == ("online", "10+5")
    assert snapshot["seats"][0]["portrait"] == "messi"

    page.goto("/")
    button(page, "Online").click()
    pause(page)
    page.locator("#online").get_by_text("3+2", exact=True).click()
    page.keyboard.press("Escape")
    pause(page)
    page.get_by_text("As Orange").click()
    page.locator(".pick", has_text="Ronaldo").click()
    with page.expect_request("**/room/new/") as sent:
        page.keyboard.press("Enter")
    terms = sent.value.post_data_json
    del terms["csrfmiddlewaretoken"]
    assert terms == {"mode": "computer", "side": "orange", "portrait": "ronaldo"}


def test_a_waiting_game_and_every_way_to_play_are_in_sight_on_a_small_phone(new_page):
    host, friend = new_page(phone=True), new_page()
    for _game in range(2):
        join(friend, invite(host))
    host.goto("/")
    expect(host.locator(".game-card .picture").first).to_be_in_viewport(ratio=1)
    expect(host.locator(".modes > .button")).to_have_count(4)
    for way in host.locator(".modes > .button").all():
        expect(way).to_be_in_viewport(ratio=1)
