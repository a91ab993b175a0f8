"""A walk through every page of the site and the main states of each, in any language.

Each leg yields `(name, page)` whenever there is something new to look at.
"""

from playwright.sync_api import expect

from tests.browser.puzzle_support import Screen
from tests.support.records import SET_FEN
from tests.support.tactics import of_turns

_CLOSED_DIALOGS = """[...document.querySelectorAll("dialog:not([open])")]
  .map(dialog => [dialog.id, dialog.textContent.replace(/[\\d\\s]/g, "")])"""


class Tour:
    def __init__(self, site, cast, new_page):
        self.site, self.cast, self._new_page = site, cast, new_page
        self._pages = []

    def page_of(self, who=None):
        page = self._new_page()
        self._pages.append(page)
        if who:
            cookie = {"name": "sessionid", "value": self.cast["sessions"][who]}
            page.context.add_cookies([{**cookie, "url": self.site.url}])
        return page

    def scenes(self, legs=None):
        """Every dialog is a scene too, the first time that it is met with that text."""
        seen = set()
        for leg in legs or LEGS:
            for name, page in leg(self):
                page.wait_for_load_state()
                yield name, page
                for key, text in page.evaluate(_CLOSED_DIALOGS):
                    if text not in seen:
                        seen.add(text)
                        yield from _opened(page, name, key)
            while self._pages:
                self._pages.pop().context.close()


def _opened(page, name, key):
    dialog = page.locator(f"#{key}")
    dialog.evaluate("dialog => dialog.showModal()")
    yield f"{name} #{key}", page
    dialog.evaluate("dialog => dialog.close()")


def _visit(page, *paths):
    for path in paths:
        page.goto(path)
        yield path, page


def _shown(page, selector):
    found = page.locator(f"{selector} >> visible=true").first
    expect(found).to_be_visible()
    return found


def _submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    with page.expect_navigation():
        page.locator("main form .button--primary").first.click()


def _type(page, *moves):
    for move in moves:
        before = page.locator(".moves__move").count()
        field = page.locator(".game__extra input")
        field.fill(move)
        field.press("Enter")
        expect(page.locator(".moves__move")).to_have_count(before + 1)
        field.blur()


def as_a_stranger(tour):
    page = tour.page_of()
    yield from _visit(page, "/", "/rules/", "/games/", "/games/imported/", "/leaderboard/")
    yield from _visit(page, "/quick-match/", "/puzzles/", tour.cast["profile"], "/games/import/")
    page.fill("textarea", "e2 e5")
    _submit(page)
    yield "a refused record", page
    yield from _visit(page, "/accounts/signup/")
    _submit(page, username="rival", password1="short", password2="other")
    yield "a refused sign-up", page
    yield from _visit(page, "/accounts/login/")
    _submit(page, login="nobody", password="a wrong one")
    yield "a refused sign-in", page
    reset = "/accounts/password/reset/"
    yield from _visit(page, reset, f"{reset}done/", tour.cast["reset"], f"{reset}key/1-used/")
    yield from _visit(page, "/accounts/inactive/", "/offline/", "/nowhere/", "/room/new/")
    yield from _visit(page, "/room/gone/", "/game/gone/", "/game/gone/review/")


def as_a_member(tour):
    page = tour.page_of("member")
    yield from _visit(page, "/", "/games/", "/games/imported/", "/leaderboard/", "/friends/?q=ask")
    page.click("#friend summary")
    yield "a friend's menu", page
    yield from _visit(page, "/puzzles/?idea=header&level=hard")
    yield from _visit(page, "/puzzles/daily/archive/", tour.cast["result"])
    yield from _visit(
        page, tour.cast["result"].removesuffix("result/"), "/puzzles/daily/yesterday/"
    )
    yield from _visit(page, tour.cast["profile"], "/@rival/", tour.cast["challenge"], "/accounts/")
    yield from _visit(page, "/accounts/email/", "/accounts/password/change/", "/accounts/delete/")
    yield from _visit(page, "/accounts/logout/")
    page.close()
    page = tour.page_of("newcomer")
    yield from _visit(page, "/friends/", "/accounts/password/set/")
    page = tour.page_of("challenged")
    page.goto("/friends/")
    _shown(page, "#challenge-banner")
    yield "a challenge arrives", page
    yield from _visit(page, tour.cast["challenge"])


def at_a_tournament(tour):
    waiting, running, over = (
        tour.cast[f"{it}_tournament"] for it in ("open", "running", "finished")
    )
    page = tour.page_of()
    yield from _visit(page, "/watch/")
    page.goto(waiting)
    page.fill("#nickname", "Li")
    with page.expect_navigation():
        page.press("#nickname", "Enter")
    yield "a nickname that is taken", page
    page = tour.page_of("member")
    yield from _visit(page, "/tournament/", "/tournament/new/", "/watch/", over)
    yield from _visit(page, *(running + it for it in ("?tab=rounds&round=1", "?tab=cross_table")))
    yield from _visit(page, *(running + it for it in ("projector/", "manage/", "round/2/board/1/")))
    yield from _visit(page, tour.cast["tournament_game"])


def in_a_room(tour):
    blue, orange = tour.page_of(), tour.page_of()
    blue.goto("/")
    blue.click("[data-opens=online]")
    blue.click("#online label:has([value='10+5'])")
    blue.click("#online [value=online]")
    _shown(blue, "[data-copies]")
    yield "inviting", blue
    orange.goto(blue.url)
    yield "invited", orange
    _submit(orange)
    _shown(blue, "[data-target]")
    _type(blue, "e2")
    _shown(orange, "[data-target]")
    _type(orange, "e3h")
    _shown(blue, "[data-target]")
    yield "my turn", blue
    yield "offered to turn the board", orange
    orange.click("[data-turns-board=no]")
    orange.click(".moves__move")
    _shown(orange, "#past-label")
    yield "an earlier position", orange
    orange.keyboard.press("Escape")
    blue.focus(".board__canvas")
    blue.keyboard.press("w")
    _shown(blue, ".preview")
    yield "placing a wall", blue
    blue.keyboard.press("Escape")
    blue.click("[data-opens=game-options]")
    blue.click("[data-command=offer_draw]")
    _shown(orange, "[data-when=draw-received]")
    yield "offered a draw", orange
    watcher = tour.page_of()
    watcher.goto(blue.url)
    _shown(watcher, "[data-when=watching]")
    yield "watching", watcher
    watcher.context.set_offline(True)
    _shown(watcher, "[data-when=offline]")
    yield "cut off", watcher
    watcher.close()
    orange.click("[data-opens=game-options]")
    orange.click("[data-opens=confirm-resign]")
    orange.click("[data-command=resign]")
    _shown(blue, "#result")
    yield "won", blue
    _shown(blue, "[data-command=offer_rematch]").click()
    _shown(orange, "[data-when=rematch-received]")
    yield "offered a rematch", orange


def over_days(tour):
    page = tour.page_of("member")
    yield from _visit(page, "/inbox/", "/accounts/mail/", "/report/?player=rival")
    yield from _visit(page, tour.cast["confirm"], tour.cast["unsubscribe"])
    page.goto(tour.cast["slow"])
    page.keyboard.press("c")
    _shown(page, ".chat__bubble")
    yield "chatting", page


def from_a_position(tour):
    blue, orange = tour.page_of(), tour.page_of()
    blue.goto("/games/import/")
    blue.fill("textarea", SET_FEN)
    _submit(blue)
    _shown(blue, ".wall")
    yield "an imported position", blue
    blue.click(".replay__review")
    blue.click("#play-start [value=online]")
    _shown(blue, "[data-copies]")
    orange.goto(blue.url)
    yield "invited to a set position", orange


def on_the_analysis_board(tour):
    page = tour.page_of()
    page.goto("/games/import/")
    page.fill("textarea", "1. e2 e8 2. d4h\n\n1. e2 e5")
    _shown(page, "#import-preview fieldset")
    yield "a preview of two games", page
    _submit(page)
    yield "two games imported", page
    page.goto("/analysis/#record=1.+e2+{A+comment}+(1.+d1)+e8&at=e2")
    _shown(page, ".tree__variation")
    page.click("[data-step=master]")
    page.click("[data-step=walls]")
    _shown(page, ".best-lines__line")
    yield "an analysis", page
    page.click("[data-opens=analysis-menu]")
    page.click("[data-step=edit]")
    page.fill("#editor-fen", "c3 / c3 / e4 e7 / 8 9 / 2")
    _shown(page, ".editor__problem:not(:empty)")
    yield "an impossible position", page


def in_the_tutorial(tour):
    page = tour.page_of()
    page.goto("/tutorial/")
    _shown(page, "[data-target]")
    yield "the first step", page
    for step in ("rotate", "seal", "race"):
        page.goto(f"/tutorial/#{step}")
        page.reload()
        yield f"the step {step}", page


def after_a_game(tour):
    page = tour.page_of("member")
    yield from _visit(page, tour.cast["replay"], tour.cast["imported"])
    page.goto(tour.cast["review"])
    _shown(page, ".summary > *")
    page.click("[data-step=mistake]")
    page.click("[data-step=routes]")
    yield "a review", page
    page.click("[data-step=try]")
    _shown(page, "[data-target]")
    yield "trying moves", page
    page.click("[data-step=try]")
    page.click("[data-when=own-mistakes] button")
    _shown(page, ".exercise [data-target]")
    yield "a mistake", page


def in_practice(tour):
    page = tour.page_of("member")
    page.goto(tour.cast["lost"])
    _shown(page, "#next-step button")
    yield "lost to Master", page
    yield from _visit(page, "/practice/")
    page = tour.page_of()
    tactic = of_turns(1)
    page.goto(f"/practice/tactics/{tactic.id}/")
    for name, move, shown in (
        ("a refuted move", tactic.position.pawn_moves()[0], "#try-again"),
        ("a solved tactic", tactic.solution[0], "#next"),
    ):
        _shown(page, "[data-target]")
        page.fill("#typed-move input", move)
        page.keyboard.press("Enter")
        onward = _shown(page, shown)
        _shown(page, ".route")
        yield name, page
        onward.click()


def at_the_puzzles(tour):
    page = tour.page_of()
    Screen(page, "/puzzles/daily/")
    yield "the daily puzzle", page
    screen = Screen(page, "/puzzles/play/kick-off/")
    if page.locator("#puzzle-lesson[open]").count():
        yield "a lesson", page
        page.keyboard.press("Escape")
    yield "placing", page
    screen.choose("D4", "D2")
    screen.hit(page.locator("[data-do=kickoff]"))
    screen.choose("D4")
    screen.hit(page.locator("[data-do=hint]"))
    yield "a hint", page
    screen.choose("D2")
    screen.choose("C")
    expect(screen.result).to_be_visible()
    yield "a goal", page
    screen.hit(page.locator("[data-do=solution]"))
    _shown(page, "[data-do=leave]")
    yield "the par solution", page
    screen = Screen(page, "/puzzles/play/mind-the-trap/")
    page.keyboard.press("Escape")
    screen.choose("E4", "D2")
    screen.hit(page.locator("[data-do=kickoff]"))
    screen.choose("F2")
    yield "a defender's reactions", page
    page.route("**/attempt/**", lambda route: route.abort())
    screen.square("E4").click()
    _shown(page, "[data-resend]")
    yield "a puzzle with no answer", page
    page.unroute("**/attempt/**")
    screen.choose("D2")
    yield "a lost attempt", page


def in_the_admin(tour):
    yield from _visit(tour.page_of(), "/admin/login/")
    page, puzzles = tour.page_of("staff"), "/admin/puzzles/puzzle/"
    one = f"{puzzles}{tour.cast['puzzle']}/"
    yield from _visit(page, "/admin/", f"{puzzles}?q=the+trap", "/admin/puzzles/daily/")
    yield from _visit(page, "/admin/puzzles/daily/calendar/", "/admin/puzzles/daily/schedule/")
    yield from _visit(page, tour.cast["report"], "/admin/practice/tactic/1/change/")
    yield from _visit(page, f"{puzzles}import/", f"{puzzles}generate/", f"{puzzles}add/")
    yield from _visit(page, f"{one}delete/", f"{one}history/", f"{one}change/")
    page.click("#editor [data-card=Rex]")
    yield "editing a defender", page
    Screen(page, f"{one}test/")
    yield "test play", page


LEGS = (
    as_a_stranger,
    as_a_member,
    at_a_tournament,
    in_a_room,
    over_days,
    from_a_position,
    after_a_game,
    in_practice,
    on_the_analysis_board,
    at_the_puzzles,
    in_the_admin,
    in_the_tutorial,
)
