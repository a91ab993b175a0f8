"""The board is sent drawn, and the script takes over without a visible change."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.players import button, play_out, resign

# The share of pixels that differ clearly. One wall covers 0.5% of the board.
DIFFERENCE = """async (shots) => {
  const [a, b] = await Promise.all(shots.map(async (shot) => {
    const bytes = Uint8Array.from(atob(shot), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const paper = new OffscreenCanvas(image.width, image.height).getContext("2d");
    paper.drawImage(image, 0, 0);
    return paper.getImageData(0, 0, image.width, image.height).data;
  }));
  return a.filter((value, at) => Math.abs(value - b[at]) > 60).length / (a.length * 0.75);
}"""
# Whose turn it is, and where they may go, are the script's to add.
HIDE_TURN = """() => {
  for (const dot of document.querySelectorAll(".target")) dot.remove();
  document.querySelector(".pawn--ready")?.classList.remove("pawn--ready");
}"""


def shot(page):
    return base64.b64encode(page.locator(".board__canvas").screenshot()).decode()


def change_when_scripts_arrive(page, address):
    page.route("**/*.js*", lambda route: route.abort())
    page.goto(address)
    expect(page.locator(".board .picture__pawn")).to_have_count(2)
    sent = shot(page)
    page.unroute("**/*.js*")
    page.reload()
    expect(page.locator(".pawn")).to_have_count(2)
    expect(page.locator(".board .picture")).to_have_count(0)
    page.evaluate(HIDE_TURN)
    return page.evaluate(DIFFERENCE, [sent, shot(page)])


@pytest.mark.pixels
def test_a_room_and_its_replay_look_the_same_before_their_scripts_arrive(new_page):
    page = new_page()
    page.goto("/")
    page.locator(".pick", has_text="Messi").click()
    button(page, "Pass & play").click()
    play_out(page, page, ["e2", "c3h", "f6v", "d9"])
    assert change_when_scripts_arrive(page, page.url) < 0.0005
    resign(page)
    replay = page.get_by_role("link", name="Replay").first.get_attribute("href")
    assert change_when_scripts_arrive(page, replay) < 0.0005
