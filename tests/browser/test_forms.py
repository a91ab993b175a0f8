"""A form is sent once, waits for a slow answer, and is never left dead."""

import re

from playwright.sync_api import expect

from tests.browser.members import PASSWORD, member
from tests.browser.players import button
from tests.browser.taps import double_tap, middle, pause

# A page that is leaving answers no questions, so it tells of its waiting buttons by itself.
TELL_OF_WAITING = """new MutationObserver(([{target}]) => console.log(`busy ${target.ariaBusy}`))
  .observe(document.body, {subtree: true, attributeFilter: ["aria-busy"]})"""
SHORTEN_LONG_TIMERS = """() => {
  const real = setTimeout;
  window.setTimeout = (run, ms) => real(run, ms >= 15000 ? 300 : ms);
}"""


def hold_posts(page):
    """Returns the list to which each form's request is added. None goes on by itself."""
    held = []

    def hold(route):
        is_form = route.request.method == "POST" and route.request.is_navigation_request()
        held.append(route) if is_form else route.fallback()

    page.route("**/*", hold)
    return held


def busy(page, value):
    return page.expect_console_message(lambda message: message.text == f"busy {value}")


def test_a_double_click_makes_one_room_and_a_stopped_or_hung_form_can_be_sent_again(new_page):
    page = new_page(real_timing=True)
    page.goto("/")
    button(page, "Online").click()
    pause(page)
    invite = middle(button(page, "Invite a friend"))
    page.evaluate(TELL_OF_WAITING)
    devtools, held = page.context.new_cdp_session(page), hold_posts(page)
    with busy(page, "true"):
        double_tap(page, invite)
    pause(page)
    page.mouse.click(*invite)
    pause(page)
    assert len(held) == 1
    assert "mode=online" in held[0].request.post_data

    with busy(page, "null"):
        devtools.send("Page.stopLoading")
    page.evaluate(SHORTEN_LONG_TIMERS)
    with busy(page, "null"):
        page.mouse.click(*invite)
    pause(page)
    page.mouse.click(*invite)
    pause(page)
    assert len(held) == 3
    held[-1].continue_()
    expect(page).to_have_url(re.compile("/room/"))


def test_a_form_works_again_on_a_page_that_back_has_restored(new_page):
    """Playwright switches the back-forward cache off, so its event is sent by hand."""
    page = new_page()
    page.goto("/")
    play = button(page, "Pass & play")
    play.evaluate("""button => button.form.dispatchEvent(
        new SubmitEvent("submit", {bubbles: true, submitter: button}))""")
    expect(play).to_have_attribute("aria-busy", "true")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert play.get_attribute("aria-busy") is None
    play.click()
    expect(page.locator(".pawn")).to_have_count(2)


def test_no_page_reloads_over_its_own_slow_request(new_page):
    """Each of these closes the page's socket long before its answer comes."""
    new = "a new one for the wall"
    changes = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    jobs = [
        ("/accounts/password/change/", changes, "Password successfully changed."),
        ("/accounts/delete/", {"password": PASSWORD}, "Your account has been deleted."),
        ("/accounts/logout/", {}, "You have signed out."),
    ]
    waiting, loads = [], []
    for number, (path, fields, outcome) in enumerate(jobs):
        page = member(new_page(), f"Slow{number}").context.new_page()
        with page.expect_websocket() as socket:
            page.goto(path, wait_until="commit")
        socket.value.wait_for_event("framereceived")
        for name, value in fields.items():
            page.fill(f"main [name={name}]", value)
        held = hold_posts(page)
        page.locator("main form button").click(no_wait_after=True)
        while not held:
            page.wait_for_timeout(20)
        page.on("request", lambda each: each.is_navigation_request() and loads.append(each.url))
        waiting.append((page, held[0], held[0].fetch(max_redirects=0), outcome))
    page.wait_for_timeout(6000)
    assert loads == []
    for page, route, response, outcome in waiting:
        route.fulfill(response=response)
        expect(page.get_by_text(outcome)).to_be_visible()
