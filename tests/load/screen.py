"""The time from a click on the board to the frame that shows Master's reply, as one JSON line."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.players import play, start
from tests.load.common import peak_rss_mb, percentile
from tests.support.programs import chromium
from tests.support.services import full_stack, worker
from tests.support.site import Site

THINK_MS = 1000
ALLOWANCE_MS = 100
GAMES, TURNS = 3, 4
_STOPWATCH = """() => {
    window.reply = new Promise((resolve) => {
        const count = () => document.querySelectorAll(".moves__move").length;
        const [board, before] = [document.querySelector(".board__canvas"), count()];
        board.addEventListener("click", ({timeStamp}) => {
            const look = () => count() < before + 2
                ? requestAnimationFrame(look)
                : setTimeout(() => resolve(performance.now() - timeStamp));  // after the paint
            look();
        }, {once: true});
    });
}"""


def reply_times(browser, site):
    page, times = browser.new_page(base_url=site.url), []
    for _ in range(GAMES):
        start(page, "Play the computer")
        for _ in range(TURNS):
            move = page.locator(".target").last.get_attribute("data-target")
            page.evaluate(_STOPWATCH)
            play(page, move)
            times.append(round(page.evaluate("window.reply")))
    page.close()
    return {"median_ms": percentile(times, 0.5), "max_ms": max(times)}


def main():
    think = {"WALLPASS_MASTER_THINK_MS": str(THINK_MS)}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        with Site(Path(folder), **think) as site:
            default = reply_times(browser, site) | {"serve_rss_mb": peak_rss_mb(site.server)}
        with full_stack(Path(folder), durable=True, **think) as site, worker(site) as master:
            full = reply_times(browser, site) | {"worker_rss_mb": peak_rss_mb(master)}
    is_ok = max(default["max_ms"], full["max_ms"]) <= THINK_MS + ALLOWANCE_MS
    print(json.dumps({"ok": is_ok, "default": default, "postgres_and_redis": full}))
    return 0 if is_ok else 1


if __name__ == "__main__":
    sys.exit(main())
