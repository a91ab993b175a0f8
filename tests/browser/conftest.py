"""Real Chromium against a real `serve`."""

import re

import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.support.programs import chromium
from tests.support.site import Site

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# For a subscription to which nothing is ever owed.
UNUSED_PUSH_HOST = "push.invalid"
# No page lives long enough to repay the work of V8's optimising compilers.
FLAGS = ["--disable-quic", "--disable-audio-output", "--js-flags=--no-opt --no-maglev"]
# With no memory for tiles, a page is laid out, animated and hit-tested, but not turned into pixels.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
# Playwright presses sooner than any person could, and pages would take that for double taps.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return (performance.timeOrigin + get.call(this)) * 1000; },
  });
}"""

expect.set_options(timeout=20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure comes with the server's log, and with what its threads were doing."""
    report = yield
    if report.failed and (site := item.funcargs.get("site")):
        report.sections.append(("server", site.stacks()))
    return report


@pytest.fixture(scope="package")
def browser():
    """Playwright's event loop breaks the ORM and async tests, so it ends with this folder."""
    program = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*FLAGS, NO_PIXELS])


@pytest.fixture
def drawing_browser(browser):
    """For a test that is marked `pixels`."""
    with browser.browser_type.launch(executable_path=chromium(), args=FLAGS) as drawing:
        yield drawing


@pytest.fixture(autouse=True)
def _no_blank_screenshots(request, monkeypatch):
    """Any two would be alike, so a comparison could pass whatever the page showed."""

    def refuse(*_arguments, **_options):
        pytest.fail("A test that takes a screenshot needs @pytest.mark.pixels")

    if not request.node.get_closest_marker("pixels"):
        for kind in (Page, Locator):
            monkeypatch.setattr(kind, "screenshot", refuse)


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    settings = {"DJANGO_SETTINGS_MODULE": "tests.browser.settings"}
    with Site(folder, **settings, WALLPASS_PUSH_HOSTS=UNUSED_PUSH_HOST) as site:
        yield site
    assert "Traceback" not in site.server.output(), site.server.output()


@pytest.fixture
def new_page(request, browser, site):
    """Opens a page in a browser profile of its own. A script error or a CSP violation fails it.

    Presses seem to the page to come far apart, unless `real_timing` is asked for.
    """
    contexts, errors = [], []
    if request.node.get_closest_marker("pixels"):
        browser = request.getfixturevalue("drawing_browser")

    def note_violation(message):
        if re.search("Content.Security.Policy", message.text):
            errors.append(message.text)

    def new_page(phone=False, site=site, real_timing=False, **options):
        device = PHONE if phone else DESKTOP
        # Installing the service worker in every new profile would only slow the tests down.
        options = {**device, "service_workers": "block", **options}
        context = browser.new_context(base_url=site.url, **options)
        if not real_timing:
            context.add_init_script(UNHURRIED)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_violation)
        context.set_default_timeout(20_000)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []
