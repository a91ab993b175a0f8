import re

from playwright.sync_api import expect

from tests.browser.players import button


def test_dates_are_those_of_the_readers_own_day(new_page):
    page = new_page(timezone_id="Pacific/Auckland")
    languages = "['de-DE', 'en-US@posix', 'en-NZ']"
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{value: {languages}}})")
    moment = 'datetime="2031-02-28T20:05:00+00:00"'

    def backdate(route):
        response = route.fetch()
        route.fulfill(response=response, body=re.sub('datetime="[^"]+"', moment, response.text()))

    page.goto("/games/import/")
    page.fill("textarea", "e2 e8")
    button(page, "Replay it").click()
    expect(page.locator(".pawn")).to_have_count(2)
    page.route(re.compile("/(games/imported|puzzles)/$"), backdate)
    page.goto("/games/imported/")
    expect(page.locator("time")).to_have_text("1 Mar 2031")
    page.goto("/puzzles/")
    expect(page.locator("time")).to_have_text(re.compile(r"^9:05\sam$"))
