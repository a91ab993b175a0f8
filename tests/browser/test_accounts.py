import re

from playwright.sync_api import expect

from tests.browser.members import PASSWORD, from_menu, link, member, sign_up
from tests.browser.players import button, invite, join, moves, play, play_out


def test_a_guest_signs_up_mid_game_plays_on_and_signs_out(new_page):
    host, guest = new_page(phone=True), new_page()
    room = invite(host)
    join(guest, room)
    play_out(host, guest, ["e2", "e8"])
    other_tab = host.context.new_page()
    other_tab.goto(room)

    sign_up(host, "Dora")
    expect(host).to_have_url(room)
    expect(guest.locator("#game")).to_contain_text("Dora")
    expect(other_tab.locator("#site-menu-title")).to_have_text("Dora")
    play(host, "e3")
    expect(moves(guest)).to_have_count(3)

    host.evaluate("localStorage.setItem('left', 'behind')")
    from_menu(host, "Sign out")
    expect(host.get_by_text("You have signed out.")).to_be_visible()
    expect(other_tab.get_by_text("You are watching")).to_be_visible()
    # The new page has noted its own theme and language, for the offline page.
    assert set(host.evaluate("Object.keys(localStorage)")) <= {"look"}
    host.go_back()
    expect(host.get_by_text("You are watching")).to_be_visible()

    link(host, "Sign in").click()
    host.get_by_label("Username").fill("dora")
    host.get_by_label("Password").fill(PASSWORD)
    host.keyboard.press("Enter")
    play(guest, "e7")
    play(host, "e4")


def test_quick_match_pairs_those_who_are_still_waiting(new_page):
    impatient, account, guest = new_page(), member(new_page(), "Emil"), new_page(phone=True)
    impatient.goto("/quick-match/")
    expect(impatient.get_by_text("Looking for an opponent")).to_be_visible()
    button(impatient, "Play Master instead").click()
    expect(impatient.locator(".pawn")).to_have_count(2)

    account.goto("/quick-match/")
    expect(account.get_by_text("Looking for an opponent")).to_be_visible()
    guest.goto("/quick-match/", wait_until="commit")
    expect(account).to_have_url(re.compile("/room/"))
    expect(guest).to_have_url(account.url)
    expect(guest.locator("#game")).to_contain_text("Emil")
