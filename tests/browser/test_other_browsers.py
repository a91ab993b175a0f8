"""What Firefox and Safari need, checked in Chromium by watching what the page does."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import button, invite, join, moves, play, start

COUNT_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); if (url.includes("/room/")) sockets.push(this); }
};
"""
# Safari's rule: audio starts, and starts again after an interruption, only inside a gesture.
SAFARI_AUDIO = """
window.notes = 0;
const inGesture = () => ["touchend", "click", "keydown"].includes(window.event?.type);
window.AudioContext = class extends AudioContext {
  #state = "suspended";
  #waiting = [];
  constructor() { super(); window.audio = this; }
  get state() { return this.#state; }
  interrupt() { this.#state = "interrupted"; }
  resume() {
    if (inGesture()) this.#state = "running";
    const resumed = new Promise((resolve) => this.#waiting.push(resolve));
    if (this.#state === "running") this.#waiting.splice(0).forEach((resolve) => resolve());
    return resumed;
  }
};
OscillatorNode.prototype.start = () => { notes++; };
OscillatorNode.prototype.stop = () => {};
"""


def test_a_lost_socket_is_opened_again_only_once_the_server_answers(new_page):
    host, friend = new_page(), new_page()
    friend.add_init_script(COUNT_SOCKETS)
    probes = []

    def answer(route):
        """No answer at all, a dead line, a proxy whose site is down, and then the site."""
        probes.append(route)
        if len(probes) == 1:
            return None
        if len(probes) == 2:
            return route.abort()
        if len(probes) == 3:
            return route.fulfill(status=502)
        return route.continue_()

    friend.route("**/healthz", answer)
    join(friend, invite(host))
    play(host, "e2")
    expect(moves(friend)).to_have_text(["e2"])
    assert (probes, friend.evaluate("sockets.length")) == ([], 1)
    friend.evaluate("sockets[0].close()")
    play(friend, "e8")
    expect(moves(host)).to_have_text(["e2", "e8"])
    assert (len(probes), friend.evaluate("sockets.length")) == (4, 2)


def test_a_proxy_that_keeps_healthz_private_does_not_stop_reconnecting(new_page):
    page = new_page(service_workers="allow")
    page.add_init_script(COUNT_SOCKETS)
    page.route("**/healthz", lambda route: route.fulfill(status=403))
    page.goto("/")  # A page that is still loading when the worker starts is left out of its care.
    page.wait_for_function("() => navigator.serviceWorker.controller")
    start(page, "Pass & play")
    page.wait_for_function("() => navigator.serviceWorker.controller && sockets[0].readyState")
    with page.expect_response("**/healthz") as probe:
        page.evaluate("sockets[0].close()")
    assert (probe.value.status, probe.value.from_service_worker) == (403, False)
    page.wait_for_function("() => sockets[1]?.readyState === WebSocket.OPEN")


@pytest.mark.parametrize("sound", ["on", "off"])
def test_audio_starts_inside_a_tap_and_again_after_an_interruption(new_page, sound):
    host, friend = new_page(), new_page(phone=True)
    friend.add_init_script(SAFARI_AUDIO)
    join(friend, invite(host))
    friend.evaluate("(sound) => { document.documentElement.dataset.sound = sound }", sound)
    elsewhere = friend.locator(".player--top")
    elsewhere.tap()
    if sound == "off":
        assert friend.evaluate("window.audio") is None
        return
    assert friend.evaluate("window.audio?.state") == "running"
    friend.evaluate("notes = 0")
    play(host, "e2")
    friend.wait_for_function("() => notes > 0")
    play(friend, "e8")

    friend.evaluate("audio.interrupt(); notes = 0")
    play(host, "e3")
    expect(button(friend, "Move")).to_be_enabled()
    # The sounds that were missed meanwhile must not all come at once, long afterwards.
    friend.evaluate("const now = performance.now() + 60_000; performance.now = () => now")
    elsewhere.tap()
    assert friend.evaluate("[audio.state, notes]") == ["running", 0]
