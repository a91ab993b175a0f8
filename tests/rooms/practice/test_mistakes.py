from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db.models import F

from games.records import Record
from games.rules import Side
from rooms.archive.services import importing, replays
from rooms.common import limits
from rooms.practice.models import MissedWin, Progress, Tactic
from rooms.practice.services import library, missed_wins
from rooms.review.models import Opinion
from tests.rooms.practice.support import Tab
from tests.support.history import account, beat, begin, browser_of, reviewed
from tests.support.tactics import of_turns

# Blue falls from 60% to 30% with d2, and Orange from 70% to 20% with d8.
SCRIPT = {
    "e2 e8": (0.6, "e3"),
    "e2 e8 e3": (0.4, None),
    "e2 e8 d2": (0.7, "e7"),
    "e2 e8 d2 e7": (0.3, None),
    "e2 e8 d2 d8": (0.8, None),
    "e2": (0.4, "e8"),
    "": (0.6, "e2"),
}


@pytest.fixture
def game(ann):
    return reviewed(beat(ann, account("Bob"), "e2", "e8", "d2", "d8"), SCRIPT)


@pytest.fixture
def tab(browser, game):
    return Tab(browser, browser.post(f"/game/{game.code}/mistakes/").url)


def test_each_player_is_led_through_their_own_mistakes_alone(client, game, tab):
    for who, played, side in (
        (tab.client, "d2", "blue"),
        (browser_of(game.orange.player), "d8", "orange"),
    ):
        page = who.get(tab.url)
        exercise = page.context["exercise"]
        assert (exercise["played"], exercise["side"], page.context["count"]) == (played, side, 1)
        assert page.context["mistake"].mark["better"] not in str(exercise["moves"])
    review = f"/game/{game.code}/review/"
    assert client.get(tab.url).url == tab.client.get(f"/game/{game.code}/mistakes/2/").url == review
    assert Tab(client, tab.url).hint(3)["code"] == "no_mistake"


def test_masters_move_passes_and_the_games_own_fails_with_no_search(tab):
    again, better = tab.move("d2"), tab.move("e3")
    assert (again["verdict"], again["turn"]["line"]) == ("wrong", ["d2", "e7"])
    assert (better["verdict"], better["says"][:8]) == ("solved", "Your d2:")
    assert tab.hint(3)["hint"]["move"] == "e3"
    assert not Opinion.objects.exists()


@pytest.mark.parametrize(
    ("tried", "masters", "verdict"),
    [
        (0.54, 0.6, "solved"),
        (0.5, 0.6, "wrong"),
        (0.45, 0.5, "solved"),  # The smaller search thinks less of Master's move too.
        (0.33, 0.3, "wrong"),  # But it must be better than the mistake.
    ],
)
def test_a_move_about_as_good_as_masters_passes(tab, script, tried, masters, verdict):
    script |= {"e2 e8 f2": (1 - tried, "e7"), "e2 e8 e3": (1 - masters, "e7")}
    assert tab.move("f2")["verdict"] == verdict


def test_a_mistake_gives_no_advice_on_a_live_game(ann, browser):
    opening, bob = "e2 e8 e3 e7 a1h a8h c1h c8h", account("Bob")
    script = {opening: (0.6, "e4"), f"{opening} e4": (0.4, None), f"{opening} d3": (0.8, None)}
    game = reviewed(beat(ann, bob, *opening.split(), "d3"), script)
    begin(ann, bob, *opening.split())
    tab = Tab(browser, f"/game/{game.code}/mistakes/1/")
    assert tab.hint(3)["code"] == tab.move("e4")["code"] == "live_game"


def test_a_missed_win_that_is_over_the_limit_or_has_failed_is_examined_another_time(ann, browser):
    game = reviewed(beat(ann, account("Bob")), {"": (0.95, "a1h"), "a1h": (0.05, None)})
    limits.count(f"missed_wins:{ann.pk}", 0, amount=limits.MISSED_WINS.per_player)
    url = f"/game/{game.code}/mistakes/"
    assert (browser.post(url).url, MissedWin.objects.count()) == (f"{url}1/", 0)
    cache.clear()
    for _twice in range(2):
        browser.post(url)
        assert MissedWin.objects.filter(status="waiting").update(status="failed") == 1


def test_an_import_is_its_owners_on_the_side_with_their_name(ann):
    def sides(player, **tags):
        return replays.of_import(importing.store(ann, Record(("e2",), tags))).sides_of(player)

    assert sides(ann, Blue="Bob", Orange="ann") == [Side.ORANGE]
    assert (sides(ann), sides(account("Bob"), Blue="Bob")) == (list(Side), [])


@pytest.mark.slow
def test_a_missed_win_joins_the_players_queue_and_comes_back_after_a_failure(ann, browser, client):
    tactic = of_turns(1)
    moves = [*tactic.moves, tactic.position.pawn_moves()[0]]
    script = {" ".join(moves[:-1]): (9, tactic.solution[0]), " ".join(moves): (9, None)}
    script[" ".join([*tactic.moves, *tactic.solution])] = -8, None
    # The game's first move looks like a missed win too, but the engine finds none there.
    script |= {"": (0.95, "a1h"), "a1h": (0.05, None)}
    game = reviewed(beat(ann, account("Bob"), *moves), script)
    for _twice in range(2):
        browser.post(f"/game/{game.code}/mistakes/")
    for _job in range(MissedWin.objects.count()):
        missed_wins.work()
    assert list(MissedWin.objects.values_list("status", flat=True)) == ["done", "done"]

    def is_next():
        return browser.get("/practice/tactics/").url == own.get_absolute_url()

    own = Tactic.objects.get(owner=ann)
    tab = Tab(browser, own.get_absolute_url())
    assert (own.content.solution, is_next()) == (tactic.solution, True)
    for skipped in (own.code, tactic.id):
        assert own.code not in browser.get("/practice/tactics/", {"after": skipped}).url
    Tab(client, tab.url).solve(tactic)  # Someone with the link changes nothing for its owner.
    assert (is_next(), library.offered().filter(pk=own.pk).exists()) == (True, False)
    tab.slip(tactic)
    assert "come back" in tab.solve(tactic)["says"]
    for days, is_back in ((2, False), (1, True)):
        Tactic.objects.filter(pk=own.pk).update(due_at=F("due_at") - timedelta(days))
        assert is_next() is is_back
    tab.solve(tactic)
    assert (library.queue_of(ann).exists(), Progress.objects.exists()) == (False, False)
