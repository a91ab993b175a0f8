import random
import re

from playwright.sync_api import expect

from games.ladder import RUNGS
from games.rules import Position
from games.training.scripted import Waller
from tests.browser import players
from tests.browser.players import button, heard
from tests.support.tactics import shipped, with_another_win


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def coach(page):
    return page.locator("#coach-says")


def tactic_on(page):
    expect(page.locator("h1")).to_have_text("Blue to move and win")
    return shipped()[page.url.split("/")[-2]]


def answer(page, move):
    """By finger or mouse."""
    expect(button(page, "Move")).to_be_enabled()
    (players.place_wall if len(move) == 3 else players.press)(page, move)


def type_move(page, move):
    expect(button(page, "Move")).to_be_enabled()
    page.keyboard.press("/")
    page.keyboard.type(f"{move}\n")
    page.evaluate("new Promise(requestAnimationFrame)")


def play_to_the_end(page, choose, start=None):
    while True:
        page.locator("#result:visible, [data-target]").first.wait_for()
        if page.locator("#result").is_visible():
            return
        moves = players.moves(page).all_inner_texts()
        players.play(page, choose(moves, start, Position.after(moves, start)))


def dawdle(moves, _start, position):
    """A wall in one's own way, and then steps that lead nowhere."""
    return min(position.pawn_moves(), key=lambda square: square[1]) if moves else "e1h"


def test_a_new_guest_goes_from_a_loss_through_a_mistake_three_tactics_and_a_rung(new_page):
    page = new_page(phone=True)
    players.start(page, "Play the computer")
    play_to_the_end(page, dawdle)
    expect(page.locator(".result__closeness")).to_have_text(
        re.compile(r"You were \d+ steps behind")
    )
    next_step = page.locator("#next-step .button:visible")
    expect(next_step).to_have_text("An easier game: rung 1")
    expect(next_step).to_be_in_viewport(ratio=1)

    link(page, "Review").tap()
    button(page, "Learn from your mistakes").tap()
    expect(coach(page)).to_have_text("You played e1h here. Find a better move for Blue.")
    answer(page, "a1h")
    expect(coach(page)).to_contain_text("Not a1h. Master answers")
    button(page, "Try again").tap()
    answer(page, "e2")
    expect(page.locator(".coach")).to_have_attribute("data-mood", "done")
    expect(page.locator("#coach-how")).to_contain_text("Your e1h:")

    page.locator("#next").tap()
    page.goto("/practice/")
    link(page, "Solve a tactic").tap()
    solved, ratings = set(), []
    for _ in range(3):
        tactic = tactic_on(page)
        ratings.append(int(page.locator("#rating").inner_text()))
        for move in tactic.solution[::2]:
            answer(page, move)
        expect(coach(page)).to_contain_text("Solved!")
        solved.add(tactic.id)
        with page.expect_navigation():
            link(page, "Next tactic").tap()
    assert (len(solved), ratings) == (3, sorted(set(ratings)))

    link(page, "Back to Practice").tap()
    expect(page.locator("main")).to_contain_text("You have solved 3.")
    button(page, "Play rung 1").tap()
    expect(page.locator(".player--top")).to_contain_text("Odds")
    play_to_the_end(page, Waller(random.Random(1), walls=10).choose, RUNGS[0].start)
    expect(players.result(page)).to_have_text("You win!")
    expect(next_step).to_have_text("Play rung 2")
    link(page, "Practice").tap()
    expect(page.locator("#rung-reached")).to_have_text("You have reached rung 1 of 10.")


def test_a_long_tactic_by_keyboard_with_a_slip_hints_a_reload_and_another_way_to_win(new_page):
    tactic, other = with_another_win()
    page = new_page()
    page.goto(f"/practice/tactics/{tactic.id}/")
    wrong = tactic.position.pawn_moves()[0]
    type_move(page, wrong)
    reply = tactic.answers[0][wrong].line[0]
    expect(heard(page)).to_contain_text(f"Not {wrong}. Master answers {reply}.")
    expect(heard(page)).to_contain_text("Steps to go")
    expect(page.locator(".route")).to_have_count(2)
    expect(page.locator("#rating")).to_contain_text("\N{MINUS SIGN}")
    expect(button(page, "Try again")).to_be_focused()
    page.keyboard.press("Enter")

    for words in ("Press Hint again", "Place a wall in the area", f"Play {tactic.solution[0]}."):
        expect(button(page, "Move")).to_be_enabled()
        page.keyboard.press("h")
        expect(heard(page)).to_contain_text(words)
    expect(page.locator(".outline")).to_have_count(1)
    type_move(page, tactic.solution[0])
    expect(coach(page)).to_contain_text("Good so far")
    page.reload()
    expect(coach(page)).to_contain_text("Good so far")

    # From here on nothing is stored, so the worker gives the hints and judges the moves.
    type_move(page, other)
    while True:
        page.locator("#next:visible, [data-target]").first.wait_for()
        if page.locator("#next").is_visible():
            break
        for words in ("Press Hint again", r"in the area|Move your pawn", r"Play \w+\."):
            page.locator("#hint").click()
            expect(page.locator(".coach")).to_contain_text(re.compile(words))
        type_move(page, coach(page).inner_text()[5:-1])
    expect(link(page, "Next tactic")).to_be_focused()
