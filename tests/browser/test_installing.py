"""The home screen, the offline page and the weight of the game page."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser.members import member
from tests.browser.players import button, moves, play, start
from tests.support.site import Site

KEPT = """async () => {
  const caches = await Promise.all((await self.caches.keys()).map(name => self.caches.open(name)));
  const requests = (await Promise.all(caches.map(cache => cache.keys()))).flat();
  const read = async request => (await self.caches.match(request)).text();
  const texts = await Promise.all(requests.map(read));
  return Object.fromEntries(requests.map(({ url }, index) => [url, texts[index]]));
}"""
LOADED_FONTS = """async () => [...await document.fonts.ready]
  .filter(font => font.status === "loaded").map(font => font.family)"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """One that may be stopped."""
    with Site(tmp_path_factory.mktemp("installed")) as site:
        yield site


def controlled(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_the_manifest_has_what_installing_needs(new_page):
    page = new_page(locale="es")
    page.goto("/")
    parsed = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = page.request.get(parsed["url"]).json()
    assert parsed["errors"] == []
    assert (manifest["display"], manifest["description"]) == ("standalone", "Dos juegos, un campo")
    sizes = {}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", page.request.get(icon["src"]).body()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
        sizes.setdefault(icon["purpose"], set()).add(width)
    assert sizes == {"any": {192, 512}, "maskable": {512}}


def test_with_the_server_gone_a_game_shows_the_offline_page_and_then_comes_back(site, new_page):
    page = new_page(phone=True, service_workers="allow")
    page.goto("/")  # A page that is still loading when the worker starts is left out of its care.
    controlled(page)
    start(member(page, "commuter"), "Pass & play")
    controlled(page)
    play(page, "e2")
    button(page, "Game options").tap()
    page.locator("#game-options").get_by_text("Dark").tap()
    page.locator("#game-options").get_by_role("button", name="Português").tap()
    expect(button(page, "Opções")).to_be_visible()
    page.reload()
    kept = page.evaluate(KEPT)
    assert [url for url in kept if not url.endswith("?offline")] == [f"{site.url}/offline/"]
    assert not any("commuter" in text for text in kept.values())

    site.kill()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Jogo paralisado")
    expect(page.locator(".board")).to_have_count(0)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    button(page, "Español").tap()
    expect(page).to_have_title("Sin conexión · Wallpass")
    site.start()
    expect(moves(page)).to_have_text(["e2"])


def test_the_game_page_weighs_under_150_kb_and_needs_no_other_site(site, new_page):
    """The bodies as they are sent, on a member's first visit, with the worker's files and icons."""
    page = member(new_page(), "weigher")
    start(page, "Play the computer")
    fresh = new_page(
        locale="es", service_workers="allow", storage_state=page.context.storage_state()
    )
    asked, sockets = set(), set()
    fresh.context.on("request", lambda request: asked.add(request.url))
    fresh.on("websocket", lambda socket: sockets.add(socket.url.replace("ws", "http", 1)))
    fresh.goto(page.url)
    controlled(fresh)
    expect(fresh.locator('[data-target="e2"]')).to_be_visible()
    assert fresh.evaluate(LOADED_FONTS) == ["Kanit"]
    asked |= set(fresh.evaluate(KEPT))
    asked |= set(fresh.evaluate("[...document.querySelectorAll('link')].map(link => link.href)"))
    asked |= {f"{site.url}/service-worker.js", f"{site.url}/static/img/icon-192.png"}

    assert [url for url in asked | sockets if not url.startswith(f"{site.url}/")] == []
    assert len(asked) > 40
    weight = sum(int(fresh.request.get(url).headers["content-length"]) for url in asked)
    print(f"{weight} bytes in {len(asked)} files")
    assert weight < 150_000
