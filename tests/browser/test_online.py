"""Two people in two browsers."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.players import (
    button,
    choose_option,
    invite,
    join,
    moves,
    play,
    play_out,
    resign,
    result,
    wait,
)
from tests.support.records import BLUE_WINS


@pytest.fixture
def pair(new_page):
    host, friend = new_page(), new_page(phone=True)
    join(friend, invite(host))
    return host, friend


def presence(page, side):
    return expect(page.locator(f".player.side--{side} .player__presence"))


def test_a_whole_game_with_seat_recovery_a_spectator_and_a_rematch(new_page, pair):
    host, friend = pair
    record = ["a4h", "h5v", *BLUE_WINS]
    play_out(host, friend, record[:3])

    cookies = [cookie for cookie in friend.context.cookies() if cookie["expires"] > 0]
    friend.context.close()
    presence(host, "orange").to_have_attribute("data-connected", "false")
    friend = new_page(phone=True, storage_state={"cookies": cookies})
    friend.goto("/")
    friend.get_by_role("link", name="Against Ronaldo").tap()
    presence(host, "orange").to_have_attribute("data-connected", "true")
    expect(friend).to_have_title("● Your turn · Online · Wallpass")

    late = new_page()
    late.goto(host.url)
    expect(late.get_by_text("This room is full")).to_be_visible()
    expect(button(late, "Place wall")).to_be_hidden()

    play_out(host, friend, record, start=3)
    expect(result(host)).to_have_text("You win!")
    expect(result(friend)).to_have_text("Ronaldo wins")
    expect(moves(late)).to_have_text(record)

    button(host, "Rematch").click()
    button(friend, "Decline").tap()
    button(host, "Rematch").click()
    button(host, "Withdraw").click()
    expect(button(host, "Rematch")).to_be_visible()
    button(friend, "Rematch").tap()
    button(host, "Accept rematch").click()
    expect(moves(friend)).to_have_count(0)
    play_out(friend, host, ["e2", "e8"])
    expect(friend.locator(".player.side--orange .player__score b")).to_have_text("1")


def test_a_draw_is_offered_and_accepted(pair):
    host, friend = pair
    choose_option(host, "Offer a draw")
    button(friend, "Accept").tap()
    expect(result(host)).to_have_text("Draw")
    expect(host.locator(".result__score")).to_have_text("Ronaldo ½ – ½ Messi")  # noqa: RUF001


def test_two_tabs_both_follow_and_either_can_resign(pair):
    host, friend = pair
    tab = host.context.new_page()
    tab.goto(host.url)
    play(tab, "e2")
    expect(moves(host)).to_have_text(["e2"])
    tab.close()
    play(friend, "e8")
    resign(host)
    expect(result(friend)).to_have_text("You win!")


def test_an_abandoned_game_can_be_claimed_or_waited_on(site, pair):
    host, friend = pair
    play_out(host, friend, ["e2", "e8", "e3"])
    friend.close()
    presence(host, "orange").to_have_attribute("data-connected", "false")
    wait(site, host.url, 7 * 86_400)
    host.reload()
    button(host, "Keep waiting").click()
    choose_option(host, "Claim the win")
    host.locator("#confirm-claim").get_by_role("button", name="Claim the win").click()
    expect(host.locator(".result__reason")).to_have_text("Messi left the game.")


def test_a_move_made_offline_arrives_and_a_sleeping_phone_catches_up(pair):
    host, friend = pair
    play(host, "e2")
    expect(button(friend, "Move")).to_be_enabled()
    friend.context.set_offline(True)
    play(friend, "e8")
    expect(friend.locator("#game").locator(".offer", has_text="Reconnecting")).to_be_visible()
    friend.context.set_offline(False)
    expect(moves(host)).to_have_text(["e2", "e8"])
    friend.context.set_offline(True)
    play(host, "e3")
    friend.context.set_offline(False)
    expect(moves(friend)).to_have_text(["e2", "e8", "e3"])


def test_repeated_and_reordered_pushes_leave_the_page_right(new_page):
    host, friend, watcher = new_page(), new_page(), new_page()
    join(friend, invite(host))
    held = []

    def tamper(page_side):
        def deliver(text):
            if json.loads(text)["type"] != "move":
                page_side.send(text)
            elif held:
                for push in (text, held.pop(), text):
                    page_side.send(push)
            else:
                held.append(text)

        page_side.connect_to_server().on_message(deliver)

    watcher.route_web_socket("**/ws/room/**", tamper)
    watcher.goto(host.url)
    play_out(host, friend, BLUE_WINS[:4])
    expect(moves(watcher)).to_have_text(BLUE_WINS[:4])


def test_a_lost_push_is_noticed_and_a_refused_move_is_taken_off(new_page):
    host, friend = new_page(), new_page()

    def tamper(page_side):
        server = page_side.connect_to_server()
        server.on_message(lambda text: json.loads(text)["type"] == "move" or page_side.send(text))
        page_side.on_message(lambda text: server.send(text.replace('"d9"', '"a1"')))

    friend.route_web_socket("**/ws/room/**", tamper)
    join(friend, invite(host))
    play(host, "e2")
    friend.locator('[data-target="d9"]').click()
    expect(friend.locator("#toast")).to_have_text("The pawn cannot reach that square in one move.")
    expect(moves(friend)).to_have_text(["e2"])
    expect(friend.locator(".pawn.side--orange")).to_have_attribute("data-at", "e9")


def test_the_clocks_start_once_both_have_moved(new_page):
    host, friend = new_page(), new_page()
    join(friend, invite(host, "3+2"))
    play(host, "e2")
    expect(friend.locator(".player__clock")).to_have_text(["3:00", "3:00"])
    play(friend, "e8")
    expect(friend.locator(".player.side--blue .player__clock")).to_contain_text("2:5")
