"""Playing Master."""

from playwright.sync_api import expect

from tests.browser.players import button, heard, moves, play, result, start
from tests.support.engine import CacheBeingFilled
from tests.support.site import Site


def test_master_beats_a_player_who_shuffles_and_a_rematch_swaps_colours(new_page):
    page = new_page(phone=True)
    start(page, "Play the computer")
    expect(page.locator("#toast")).to_have_text("Kick-off! You are Blue and move first.")
    for turn in range(1, 80):
        expect(page.locator(".target, #result:not([hidden])").first).to_be_visible()
        if page.locator("#result:not([hidden])").count():
            break
        play(
            page, min(page.locator(".target").evaluate_all("all => all.map(t => t.dataset.target)"))
        )
        assert page.locator("#toast").is_hidden()
        expect(moves(page)).to_have_count(2 * turn)
    expect(result(page)).to_have_text("Messi (Master) wins")
    button(page, "Rematch").tap()
    expect(page.locator(".player.side--blue .player__name")).to_have_text("Messi (Master)")
    expect(moves(page)).to_have_count(1)


def test_a_reload_or_a_crash_in_mid_thought_loses_nothing(new_page, tmp_path):
    with Site(tmp_path, WALLPASS_MASTER_THINK_MS="600000") as site:
        page = new_page(site=site)
        start(page, "Play the computer")
        play(page, "e3h")
        page.reload()
        expect(page.get_by_text("Thinking…")).to_be_visible()
        expect(page.locator(".player--thinking")).to_have_count(1)
        site.restart(WALLPASS_MASTER_THINK_MS="20")
        expect(moves(page)).to_have_count(2)
        expect(moves(page).first).to_have_text("e3h")
        expect(button(page, "Move")).to_be_enabled()


def test_a_game_says_that_master_is_warming_up_and_then_gets_its_reply(new_page, tmp_path):
    engine = CacheBeingFilled(tmp_path / "cache")
    site = Site(tmp_path, NUMBA_CACHE_DIR=engine.root).furnish().start(wait_for_master=False)
    try:
        page, idle = new_page(site=site, phone=True), new_page(site=site)
        for each in (page, idle):
            start(each, "Play the computer")
            expect(each.get_by_text("Warming up…")).to_be_visible()
        play(page, "e2")
        notice = page.locator(".offer", has_text="Master is warming up")
        expect(notice).to_be_visible()
        expect(heard(page)).to_contain_text("Master is warming up")
        engine.finish()
        expect(moves(page)).to_have_count(2)
        expect(notice).to_be_hidden()
        for each in (page, idle):
            expect(each.get_by_text("Warming up…")).to_have_count(0)
    finally:
        site.kill()
