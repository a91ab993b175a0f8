import json
import re

from playwright.sync_api import expect

from tests.browser.members import challenge, from_menu, link, make_friends, member
from tests.browser.players import (
    BLUE_WINS,
    button,
    choose_option,
    moves,
    play,
    play_out,
    result,
    start,
)
from tests.browser.taps import middle, pause, taps

NOTE_CHANGES = """new MutationObserver(() => { window.changedAt = Date.now() / 1000; })
  .observe(document.querySelector("#friend-lists"), {childList: true})"""


def test_from_signing_up_to_a_rated_game_its_rematch_and_the_replay(new_page):
    anna, ben = member(new_page(), "Anna"), member(new_page(phone=True), "Ben")
    make_friends(anna, ben, "Ben")
    expect(anna.locator("#friend")).to_contain_text("Online")
    ben.goto("/rules/")
    anna.get_by_text("10+5").click()
    anna.get_by_label("Rated").check()
    challenge(anna)
    expect(ben).to_have_title(re.compile("Anna challenges you"))
    expect(ben.locator("#challenge-banner")).to_contain_text("rated 10+5")
    button(ben, "Accept").click()

    play_out(anna, ben)
    expect(result(anna)).to_have_text("You win!")
    # What Glicko-2 gives one newcomer for beating another.
    expect(anna.locator(".result__score")).to_contain_text("Rating +162")
    button(ben, "Rematch").click()
    button(anna, "Accept rematch").click()
    expect(result(anna)).to_be_hidden()

    anna.goto("/rules/")
    expect(anna).to_have_title("Rules · Wallpass")
    play(ben, "e2")
    expect(anna).to_have_title("● Your turn · Rules · Wallpass")
    choose_option(ben, "Call off")
    expect(anna).to_have_title("Rules · Wallpass")

    link(anna, "My games").click()
    first_game = anna.locator('main a[href^="/game/"]').last
    expect(first_game).to_contain_text("+162")
    first_game.click()
    expect(moves(anna)).to_have_text(BLUE_WINS)
    anna.keyboard.press("Home")
    anna.keyboard.press("ArrowRight")
    expect(anna.get_by_role("slider")).to_have_value("1")


def test_a_challenge_leaves_a_board_alone_and_its_answer_finds_the_challenger(new_page):
    cleo, dev = member(new_page(), "Cleo"), member(new_page(phone=True), "Dev_with_a_long_name")
    make_friends(cleo, dev, "Dev_with_a_long_name")
    start(dev, "Pass & play")
    expect(cleo.locator("#friend")).to_contain_text("Playing")
    board = dev.locator(".board").bounding_box()

    challenge(cleo)
    expect(dev.locator("#challenge-banner")).to_contain_text("Cleo")
    strip = dev.locator("#challenge-banner").bounding_box()
    assert dev.locator(".board").bounding_box() == board
    assert strip["y"] + strip["height"] <= board["y"]
    assert dev.evaluate("document.documentElement.scrollWidth") == 360
    dev.set_viewport_size({"width": 640, "height": 360})
    strip, bar = (
        dev.locator(part).bounding_box() for part in ("#challenge-banner", ".player--top")
    )
    assert strip["y"] >= bar["y"] + bar["height"]
    dev.set_viewport_size({"width": 360, "height": 640})
    from_menu(cleo, "Friends")
    button(cleo, "Withdraw").click()
    expect(dev.locator("#challenge-banner")).to_be_hidden()

    challenge(cleo)
    cleo.goto("/rules/")
    button(dev, "Decline").click()
    expect(cleo.locator("#challenge-banner")).to_contain_text("declined")
    button(cleo, "Dismiss").click()
    expect(cleo.locator("#challenge-banner")).to_be_hidden()
    play(dev, "e2")

    dev.goto("about:blank")
    from_menu(cleo, "Friends")
    expect(cleo.locator("#friend")).to_contain_text("Offline")
    challenge(cleo)
    cleo.goto("/rules/")
    dev.goto("/")
    button(dev, "Accept").click()
    cleo.locator("#challenge-banner").get_by_role("link", name="Play").click()
    play(cleo, "e2")
    expect(moves(dev)).to_have_text(["e2"])


def test_the_friends_page_keeps_its_rows_and_terms_and_a_press_goes_to_nobody_else(new_page):
    fay, gus, zoe = (member(new_page(), name) for name in ("Fay", "Gus", "Zoe"))
    make_friends(fay, gus, "Gus")
    make_friends(fay, zoe, "Zoe")
    page = new_page(real_timing=True, storage_state=fay.context.storage_state())
    page.goto("/friends/")
    page.get_by_text("5+3").click()
    page.get_by_label("Rated").check()
    page.get_by_role("searchbox").fill("nobody")
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_be_visible()
    expect(page.get_by_label("5+3")).to_be_checked()
    expect(page.get_by_label("Rated")).to_be_checked()

    rows = page.locator("#friend li")
    first = middle(rows.first.get_by_role("button", name="Challenge"))
    gus.goto("about:blank")
    expect(rows).to_contain_text([re.compile(r"Gus\s+Offline"), re.compile(r"Zoe\s+Online")])

    page.evaluate(NOTE_CHANGES)
    gus.goto("/friends/")
    gus.locator("#friend summary").click()
    button(gus, "Remove friend").click()
    expect(rows).to_have_count(1)
    taps(page, first, start=page.evaluate("changedAt") + 0.15)
    pause(page)
    expect(page).to_have_url(re.compile("/friends/"))
    expect(zoe.locator("#challenge-banner")).to_be_hidden()

    gus.goto("/@Fay/")
    button(gus, "Add friend").click()
    titles = page.locator("#friend-lists h2")
    expect(titles).to_have_text(["Search results", "Your friends", "Friend requests"])
    pause(page)
    taps(page, first)
    expect(zoe.locator("#challenge-banner")).to_contain_text("rated 5+3")


def test_the_banner_holds_still_under_the_pointer_and_a_lost_dismissal_is_repeated(new_page):
    page, sockets, sent = member(new_page(), "Hal"), [], []

    def connect(socket):
        sockets.append(socket)
        socket.on_message(lambda text: (sent.append(text), socket.send('{"type": "pong"}')))

    def push(*challenges):
        while not sockets:
            page.wait_for_timeout(20)
        state = {"type": "state", "username": "Hal", "requests": len(challenges), "turns": []}
        sockets[-1].send(json.dumps(state | {"games": [], "notices": 0, "challenges": challenges}))
        expect(page.locator("[data-count=requests]").first).to_have_text(str(len(challenges)))

    page.route_web_socket(re.compile("/ws/site/"), connect)
    page.goto("/rules/")
    declined = {"id": 1, "status": "declined", "name": "Ida"}
    name = page.locator("#challenge-banner strong")
    push(declined)
    button(page, "Dismiss").hover()
    push(declined, {"id": 2, "status": "open", "name": "Jo", "time_control": ""})
    expect(name).to_have_text("Ida")
    page.mouse.move(0, 300)
    expect(name).to_have_text("Jo")

    push(declined)
    button(page, "Dismiss").click()
    expect(name).to_be_hidden()
    push(declined, {"id": 3, "status": "declined", "name": "Kim"})
    expect(name).to_have_text("Kim")
    assert sent.count('{"type":"dismiss","challenge":1}') >= 2
