"""Every page and state under axe-core, in both themes, and checked for fit in each language."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve

from tests.browser.tour import Tour
from tests.rooms.test_access import PAGES
from tests.support.site import ROOT, Site

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
MISFITS = Path(__file__).with_name("misfits.js").read_text()
SMALLEST = (320, 568)
# Routes that answer a GET with something other than a page.
NOT_PAGES = {
    "account-data",
    "download-games",
    "download-record",
    "friend-lists",
    "heading-font",
    "inbox-list",
    "javascript-catalog",
    "manifest",
    "next-game",
    "next-step",
    "next-tactic",
    "puzzles:attempt",
    "review-position",
    "review-progress",
    "review-walls",
    "service-worker",
    "tournament-games",
    "tournament-results",
    "tournament-state",
    "tutorial-try",
}
# Every rule that is on by default, best practices included, and WCAG 2.2's size of targets.
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
# A theme changes nothing but colours.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
RUN_AXE = """async options => {
  if (!("axe" in window)) loadAxe();
  await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """With a mail server named, so that the reset pages are there. Nothing is sent."""
    mail = {"WALLPASS_MAIL_HOST": "127.0.0.1", "WALLPASS_MAIL_FROM": "site@example.org"}
    folder = tmp_path_factory.mktemp("tour")
    with Site(folder, DJANGO_SETTINGS_MODULE="tests.browser.settings", **mail) as site:
        yield site
    assert "Traceback" not in site.server.output(), site.server.output()


@pytest.fixture(scope="module")
def cast(site):
    return json.loads(site.python("from tests.browser.cast import assemble; assemble()"))


@pytest.fixture
def new_axe_page(new_page):
    """V8 compiles an init script once for a tab, but an evaluated one again for every page."""
    if not AXE.exists():
        pytest.skip("axe-core is missing: install Node.js and npm, then run `make test` again")
    script = f"window.loadAxe = function () {{\n{AXE.read_text()}\n}}"

    def new_axe_page(**options):
        page = new_page(**options)
        page.context.add_init_script(script)
        return page

    return new_axe_page


def tour_of(site, cast, new_page, **device):
    return Tour(site, cast, lambda: new_page(reduced_motion="reduce", **device))


def violations(page):
    for theme, rules in (("dark", COLOUR_RULES), ("light", EVERY_RULE)):
        page.emulate_media(color_scheme=theme)
        yield from (f"{theme}: {fault}" for fault in page.evaluate(RUN_AXE, rules))


def misfits(page):
    return page.evaluate(
        f"async width => {{ {MISFITS}; await document.fonts.ready; return misfits(width) }}",
        page.viewport_size["width"],
    )


def route_of(page):
    try:
        return resolve(urlsplit(page.url).path).view_name
    except Resolver404:
        return None


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def check(tour, faults_of):
    faults, visited = [], set()
    for name, page in tour.scenes():
        visited.add(route_of(page))
        faults += [f"{name}: {fault}" for fault in faults_of(page)]
    assert not faults, "\n".join(faults)
    assert PAGES.keys() - NOT_PAGES - visited == set(), "add these pages to tour.py"


def misfits_at(page, *sizes):
    """The last size is the one at which the tour goes on."""
    for width, height in sizes:
        resize(page, width, height)
        yield from (f"at {width} px: {fault}" for fault in misfits(page))


def test_every_page_on_a_phone_in_spanish(site, cast, new_axe_page):
    tour = tour_of(site, cast, new_axe_page, locale="es", phone=True)
    check(tour, lambda page: [*violations(page), *misfits_at(page, SMALLEST, (360, 640))])


def test_every_page_on_a_desktop_in_portuguese_also_zoomed_and_narrow(site, cast, new_axe_page):
    sizes = (640, 400), (360, 640), SMALLEST, (1280, 800)  # The first is 200% zoom.
    tour = tour_of(site, cast, new_axe_page, locale="pt")
    check(tour, lambda page: [*violations(page), *misfits_at(page, *sizes)])


def test_every_page_fits_the_smallest_phone_in_english(site, cast, new_page):
    """Without axe, because the markup is the same in every language."""
    viewport = dict(zip(("width", "height"), SMALLEST, strict=True))
    check(tour_of(site, cast, new_page, locale="en", phone=True, viewport=viewport), misfits)


def test_the_checks_find_faults_that_are_put_there(new_axe_page):
    page = new_axe_page(phone=True, reduced_motion="reduce")
    page.goto("/rules/")
    page.evaluate("""() => {
      document.querySelector("main .card h2").style.color = "light-dark(#000, #222)";
      document.querySelector(".brand img").removeAttribute("alt");
      const button = document.createElement("button");
      button.append("Otorrinolaringologista");
      button.style.cssText = "width: 60px; height: 60px; overflow-wrap: normal";
      document.querySelector("main").append(button);
    }""")
    found = {" ".join(fault.split()[:2]) for fault in violations(page)}
    assert found == {"dark: color-contrast", "light: image-alt"}
    assert misfits(page) == ["sticks out: Otorrinolaringologista"]


CUT_NAME_AND_CARD = """
<p class="truncate" css="width: 90px">Wolfgang Wollenweber</p>
<div class="card" css="position: relative; top: -24px; margin-left: {left}px">Invite</div>"""


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<button css="width: 60px; height: 24px">Go on up</button>', "sticks out: Go on up"),
        ('<p css="height: 20px; overflow: hidden">Seen<br>Cut off</p>', "sticks out: Cut off"),
        ('<p css="width: 50px">Repetición</p>', "broken: Repetición"),
        (
            '<div class="segments" css="width: 90px"><button>Português</button></div>',
            "sticks out: Português",
        ),
        (
            '<p>Messi</p><div class="card" css="position: relative; top: -24px">Invite</div>',
            "covered: Messi",
        ),
        (CUT_NAME_AND_CARD.format(left=40), "covered: Wolfgang Wollenweber"),
    ],
)
def test_each_kind_of_misfit_is_found(new_page, markup, fault):
    assert misfits_in(new_page(phone=True), markup) == [fault]


def test_a_card_beside_an_ellipsis_covers_nothing(new_page):
    assert misfits_in(new_page(phone=True), CUT_NAME_AND_CARD.format(left=100)) == []


def misfits_in(page, markup):
    page.goto("/offline/")
    script = """(main, markup) => {
      main.innerHTML = markup;
      main.className = "";
      for (const each of main.querySelectorAll("[css]")) each.style = each.getAttribute("css");
    }"""
    page.locator("main").evaluate(script, markup)
    return misfits(page)
