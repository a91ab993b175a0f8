import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.puzzle_support import SKILLS, Screen, middle, publish
from tests.puzzles.web.support import trap

TRAP_PAGE, SKILLS_PAGE = "/puzzles/play/browser-trap/", "/puzzles/play/browser-skills/"
# Records the order in which things on the pitch are sent somewhere else.
WATCH = """() => {
  window.moved = [];
  const watcher = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue !== target.getAttribute("style")) moved.push(target.textContent || "ball");
    }
  });
  for (const thing of document.querySelectorAll(".pz-piece, .pz-ball")) {
    watcher.observe(thing, { attributeFilter: ["style"], attributeOldValue: true });
  }
}"""


@pytest.fixture(scope="module", autouse=True)
def _puzzles(site):
    publish(
        site, trap(slug="browser-trap", title="Browser trap"), {**SKILLS, "slug": "browser-skills"}
    )


def test_by_mouse_a_trap_springs_and_then_the_puzzle_is_solved(new_page):
    page = new_page()
    screen = Screen(page, TRAP_PAGE)
    expect(page.locator(".pz-lit")).to_have_count(4)
    screen.choose("D4")
    expect(screen.status).to_contain_text("outside Bo's start area")
    screen.choose("B6")
    screen.drag(screen.card("Cam"), screen.square("D2"))
    screen.press("Kick off")

    page.evaluate(WATCH)
    screen.choose("D2")
    assert page.evaluate("moved") == ["Rex", "ball"]
    expect(screen.status).to_contain_text("offside trap has sprung: Cam")
    expect(screen.card("Rex")).to_contain_text("Used")
    expect(page.locator(".pz-flag")).to_have_count(1)
    screen.press("Retry")
    expect(screen.card("Rex")).to_contain_text("Once")

    screen.press("Kick off")
    screen.choose("B6")
    page.reload()
    screen.press("Rules")
    screen.press("Back to the puzzle")
    expect(screen.moves).to_have_text("1")
    screen.choose("D6", "D2", "C")
    expect(screen.result).to_contain_text("Goal, at par!")
    page.get_by_role("link", name="All puzzles").first.click()
    expect(page.get_by_role("link", name="Browser trap")).to_have_text(
        re.compile(r"Goal at par.*Best 4\s+Par 4", re.DOTALL)
    )


def test_by_touch_the_cards_are_swiped_and_the_puzzle_is_solved(new_page):
    page = new_page(phone=True)
    screen = Screen(page, TRAP_PAGE, touch=True)
    for part in (".pz-board", ".pz-card[aria-current]", ".pz-controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert screen.square("D4").bounding_box()["width"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    expect(screen.chosen).to_have_text("Bo")
    _, y = middle(screen.card("Bo"))
    screen.drag((280, y), (80, y))
    expect(screen.chosen).to_have_text("Cam")
    expect(screen.card("Cam")).to_be_in_viewport(ratio=0.99)
    screen.choose("E2")
    screen.drag(screen.square("E2"), screen.square("D2"))
    screen.press("Previous card")
    expect(screen.card("Bo")).to_be_in_viewport(ratio=0.99)
    screen.drag(screen.card("Bo"), screen.square("A6"))
    screen.press("Kick off")
    screen.choose("A6", "D6", "D2", "C")
    expect(screen.result).to_contain_text("Goal, at par!")
    board = page.locator(".pz-board").bounding_box()
    assert screen.result.bounding_box()["y"] >= board["y"] + board["height"]


def test_runs_steps_and_the_choice_of_a_high_pass_on_a_phone_on_its_side(new_page):
    page = new_page(phone=True, viewport={"width": 640, "height": 360})
    screen = Screen(page, SKILLS_PAGE, touch=True)
    for part in (".pz-board", ".pz-card[aria-current]", ".pz-controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    screen.choose("E3")
    screen.press("Kick off")
    screen.choose("C7")
    expect(screen.status).to_contain_text("Stuck")
    screen.press("Undo")
    screen.press("Next card")
    expect(page.locator(".pz-lit--run")).to_have_count(3)
    screen.choose("D3", "D3", "D3")
    expect(screen.heard).to_contain_text("Alex passes to Bo.")
    screen.choose("C")
    expect(screen.status).to_contain_text("only with a header")
    screen.press("Undo")
    screen.choose("D3")
    screen.press("High")
    expect(page.get_by_text("High ball", exact=True)).to_be_visible()
    screen.choose("C")
    expect(screen.result).to_contain_text("3 moves. It can be done in 2.")

    screen.press("Par solution")
    expect(screen.status).to_have_text("2. Bo shoots at C. Goal!")
    screen.press("Done")
    expect(screen.moves).to_have_text("3")


def test_by_keyboard_with_everything_read_out(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, TRAP_PAGE)
    keys = screen.keys
    page.get_by_role("button", name="Rules").focus()
    page.keyboard.press("Tab")
    expect(screen.square("D6")).to_be_focused()
    keys("l")
    expect(screen.heard).to_contain_text("Bo can start on A6, B6, A7, B7.")
    keys("Left", "Left", "Enter", "Right", "Right", *["Up"] * 4, "Enter", "k", "l")
    expect(screen.heard).to_contain_text("Pass to Bo. Pass to Cam.")
    keys("Enter")
    expect(screen.heard).to_contain_text("Rex reacts and goes to F3. The offside trap")
    keys("u", *["Down"] * 4, "Left", "Left", "Enter", "p")
    expect(screen.heard).to_contain_text("B6, Bo with the ball")
    keys("Right", "Right", "Enter", *["Up"] * 4, "Enter", "Up", "Up", "Enter")
    expect(screen.heard).to_contain_text("Cam shoots at C. Goal!")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()


def test_a_lost_reply_doubles_nothing_and_the_solver_hints_off_the_known_line(new_page):
    page = new_page(reduced_motion="reduce")
    screen = Screen(page, SKILLS_PAGE)
    screen.choose("E3")
    screen.press("Kick off")
    page.route("**/attempt/**", lambda route: (route.fetch(), route.abort()), times=1)
    screen.drag(screen.square("E3"), screen.square("D3"))
    expect(screen.moves).to_have_text("1")
    expect(screen.heard).to_contain_text("Bo runs to D3.")
    screen.press("Hint")
    expect(screen.status).to_contain_text("High pass to Bo. Par is out of reach")
    screen.choose("D3")
    screen.press("High")
    screen.choose("C")
    expect(screen.result).to_contain_text("With a hint.")


def test_the_daily_is_solved_by_its_hints_and_shared(new_page):
    page = new_page(reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    screen = Screen(page, "/puzzles/daily/")
    page.evaluate("""async () => {
      const { request } = await import("/static/js/lib/http.js");
      const { url } = JSON.parse(document.querySelector("#puzzle-data").textContent);
      let revision = 0;
      const send = async (command) => {
        const { state } = (await request(url, { body: { revision, ...command } })).data;
        revision = state.revision;
        return state;
      };
      for (let round = 0; round < 30; round++) {
        const { hint, options } = await send({ command: "hint" });
        const option = options.find(({ text }) => hint.text === `${text}.`);
        if (hint?.placing) await send({ command: "place", name: hint.name, square: hint.square });
        else if (option) await send({ command: "act", action: option.action });
      }
    }""")
    page.reload()
    expect(screen.result).to_contain_text("Daily streak: 1.")
    screen.press("Share")
    expect(screen.heard).to_contain_text("Copied")
    assert "Goal at par 💡 with a hint" in page.evaluate("navigator.clipboard.readText()")
    expect(screen.result).to_contain_text("Next daily in")
    screen.press("Retry")
    page.get_by_role("link", name="All puzzles").first.click()
    page.get_by_role("link", name="See today's result").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Goal at par")
    expect(page.get_by_text("Next daily in")).to_be_visible()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_visit_gets_the_daily_of_the_browsers_own_date(new_page, zone):
    """These two zones never share a date, so at least one differs from UTC."""
    page = new_page(timezone_id=zone)
    dates = {str(datetime.now(ZoneInfo(zone)).date())}
    page.goto("/puzzles/daily/")
    expect(page.locator("#puzzle")).to_have_attribute("data-zone", zone)
    dates.add(str(datetime.now(ZoneInfo(zone)).date()))
    assert re.search(r"/attempt/\d+/([\d-]+)/", page.content())[1] in dates


def test_a_tall_phone_shows_the_squad_and_the_reactions_and_draws_a_defenders(new_page):
    page = new_page(phone=True, reduced_motion="reduce", viewport={"width": 390, "height": 844})
    screen = Screen(page, "/puzzles/play/everyone-gets-a-touch/", touch=True)
    squad, reactions = page.get_by_role("group", name="All players"), page.locator(".pz-now li")
    expect(squad.get_by_role("button")).to_have_count(11)
    expect(squad).to_be_in_viewport(ratio=1)
    stage, board = (page.locator(part).bounding_box() for part in (".pz-stage", ".pz-board"))
    assert board == pytest.approx(stage, abs=1)
    expect(screen.card("Bex")).to_contain_text("Center of Defense or Midfield")
    expect(screen.card("Flo")).to_contain_text("Center and right of Offense")

    screen.choose("D7", "G5", "B3", "D3", "C2")
    screen.press("Kick off")
    expect(reactions.filter(has=page.get_by_text("Now").filter(visible=True))).to_have_text(
        [re.compile("Rex.*Ground pass into Midfield"), re.compile("Taz.*Pass to Bex")]
    )
    screen.press("Taz")
    expect(screen.card("Taz")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".pz-tag")).to_have_text(["1 · Pass to Bex", "2 · Pass into here"])
    expect(screen.heard).to_contain_text("Reaction 2. Pass into here: A1 to G2. Reaches A1 to E5.")
    screen.press("Bex")
    expect(screen.chosen).to_have_text("Bex")
    expect(screen.moves).to_have_text("0")
    screen.choose("D7")
    expect(screen.moves).to_have_text("1")
    screen.press("Taz")
    expect(page.locator(".pz-tag")).to_have_text(["2 · Pass into here"])
    expect(reactions).to_have_count(3)

    page.set_viewport_size({"width": 320, "height": 568})
    for part in (".pz-board", ".pz-squad", ".pz-controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
