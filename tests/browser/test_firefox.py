"""A game and a puzzle in Firefox, by mouse and with real timing."""

import time

import pytest

from tests.browser.firefox import running_firefox
from tests.support.programs import wait_for
from tests.support.records import BLUE_WINS


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def tab(firefox):
    firefox.errors.clear()
    yield firefox
    assert firefox.errors == []


def pause():
    """Long enough for the next press to be a new one."""
    time.sleep(0.45)


def press(tab, selector):
    tab.middle(selector)
    pause()
    tab.click(tab.middle(selector))


def square(name):
    return f"[data-square='{name}']"


def wait_for_moves(tab, moves):
    wait_for(lambda: len(tab.texts(".moves__move")) >= len(moves), moves[-1])
    assert tab.texts(".moves__move") == moves


def place_wall(tab, wall, corner, far_corner):
    press(tab, "[data-tool=wall]")
    corners = tab.middle(square(corner)), tab.middle(square(far_corner))
    point = [(a + b) / 2 for a, b in zip(*corners, strict=True)]
    tab.hover(point)
    tab.middle(f"[data-preview={wall}]")
    tab.click(point)


def test_a_game_with_walls_is_played_to_its_end(tab, site):
    tab.goto(site.url)
    press(tab, "[data-opens=online]")
    tab.middle("#online")
    assert tab.call("() => online.scrollHeight - online.clientHeight") == 0, "a needless scroll bar"
    press(tab, "#online [data-closes]")
    press(tab, "[name=mode][value=local]")
    wait_for(lambda: "/room/" in tab.url(), "the room")
    place_wall(tab, "f8h", "f9", "g8")
    wait_for_moves(tab, ["f8h"])
    place_wall(tab, "f1h", "f1", "g2")
    played = ["f8h", "f1h"]
    wait_for_moves(tab, played)
    for move in BLUE_WINS:
        tab.middle(f"[data-target={move}]")
        tab.click(tab.middle(square(move)))
        played.append(move)
        wait_for_moves(tab, played)
    tab.middle("[data-command=offer_rematch]")
    assert "Ronaldo wins" in tab.texts("#result h2")[0]


def test_a_puzzle_is_solved_and_a_script_error_is_noticed(tab, site):
    tab.goto(f"{site.url}/puzzles/play/kick-off/")
    idle = "#puzzle:not([aria-busy=true])"
    for selector in (
        square("D4"),
        square("D2"),
        "[data-do=kickoff]",
        *map(square, ["D4", "D2", "C"]),
    ):
        press(tab, f"{idle} {selector}")
    tab.middle(".pz-result")
    assert "Goal, at par!" in tab.texts(".pz-result")[0]

    assert tab.errors == []
    tab.call("() => import('/static/js/lib/dom.js').then(({ find }) => setTimeout(find, 0, '#no'))")
    wait_for(lambda: tab.url() and tab.errors, "the error")
    assert "#no" in tab.errors.pop()
