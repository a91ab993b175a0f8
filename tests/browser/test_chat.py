"""Two players talk, and a spectator hears nothing."""

from playwright.sync_api import expect

from tests.browser.players import button, invite, join, moves, play


def said(page):
    return page.locator(".chat__bubble bdi")


def test_chat_is_plain_text_in_each_language_and_survives_a_reload_and_a_bad_line(new_page):
    host, friend, watcher = new_page(), new_page(phone=True), new_page()
    join(friend, room := invite(host))
    frames = []
    watcher.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    watcher.goto(room)
    typed = "<b>wo</b> & e2"
    host.get_by_label("Message", exact=True).fill(typed)
    host.keyboard.press("Enter")
    button(friend, "Chat, 1 unread message").tap()
    expect(said(friend)).to_have_text([typed])
    friend.context.set_offline(True)
    button(friend, "Good luck").dblclick()
    expect(friend.locator("#chat")).to_contain_text("Not sent yet")
    friend.context.set_offline(False)
    expect(said(host)).to_have_text([typed, "Good luck"])

    host.context.add_cookies([{"name": "django_language", "value": "es", "url": room}])
    host.reload()
    expect(said(host)).to_have_text([typed, "Buena suerte"])
    host.context.clear_cookies(name="django_language")
    host.reload()
    play(host, "e2")
    expect(moves(watcher)).to_have_text(["e2"])
    assert frames
    assert not any("good_luck" in frame or "<b>" in frame for frame in frames)
    expect(watcher.locator("#chat")).to_have_count(0)

    button(friend, "Mute").tap()
    expect(said(friend)).to_have_text(["Good luck"])
    button(friend, "Unmute").tap()
    host.get_by_role("link", name="Report this message").click()
    button(host, "Send report").click()
    expect(host.locator(".messages")).to_contain_text("Staff will look")
