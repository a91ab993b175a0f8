import pytest

from puzzles.models import Job
from puzzles.services import worker
from tests.puzzles.web.support import LONG_LINE, PAR_LINE, Tab, published, trap, work_off


def follow_hints(tab):
    """Do as each hint says until the goal, and return what they said."""
    said = []
    while tab.state["status"] == "playing" and len(said) < 20:
        hint = tab.hint()
        said.append(hint["text"])
        if hint["placing"]:
            square = None if "bench" in hint["text"] else hint["square"]
            tab.send("place", name=hint["name"], square=square)
        else:
            options = (it for it in tab.state["options"] if hint["text"].startswith(it["text"]))
            tab.act(next(options)["action"])
    return said


def test_hints_give_the_placement_and_then_each_action(puzzle):
    tab = Tab(puzzle)
    said = follow_hints(tab)
    assert [text.split()[0] for text in said] == ["Put", "Put", "Pass", "Pass", "Pass", "Shoot"]
    assert tab.state["best"] == {"moves": 4, "hinted": True}
    assert tab.state["goalWasHinted"]


def test_hints_mend_a_line_up_that_cannot_reach_par(puzzle):
    tab = Tab(puzzle).play(placement={"Bo": "A7", "Cam": "E1"})
    follow_hints(tab)
    assert tab.state["best"]["moves"] == 4


@pytest.mark.parametrize("square", ["A6", "B6"])
def test_any_line_up_that_reaches_par_is_left_alone(puzzle, square):
    tab = Tab(puzzle).play(placement={"Bo": square, "Cam": "D2"})
    assert tab.hint()["text"] == "Pass to Bo."


def test_hints_untangle_players_who_stand_on_each_others_squares():
    alex, bo, cam = trap()["attackers"]
    anywhere = [alex, {**bo, "start": {}}, {**cam, "start": {}}]
    puzzle = published(attackers=anywhere)
    wanted = puzzle.live.solution["placement"]
    tab = Tab(puzzle).play(placement={"Bo": wanted["Cam"], "Cam": wanted["Bo"]})
    follow_hints(tab)
    assert tab.state["best"]["moves"] == puzzle.live.par


def test_off_the_known_line_the_solver_is_asked_outside_the_request(puzzle):
    tab = Tab(puzzle).play(LONG_LINE[:3])
    assert tab.send("hint")["state"]["hint"]["pending"]
    assert not tab.state["hinted"]
    work_off("hints")
    text = "Pass to Alex. Par is out of reach: this way takes 6 moves in all."
    assert tab.refresh()["hint"]["text"] == text
    assert tab.state["hinted"]


def test_a_hopeless_position_is_called_so(puzzle):
    tab = Tab(puzzle).play(["pass Bo"], {"Bo": "B6", "Cam": "E1"})
    assert tab.hint()["text"] == "No goal is possible from here. Go back to the line-up."
    assert "Then: Put " in tab.hint()["text"]


def test_a_dead_end_is_left_by_the_fewest_undos():
    alex, bo, cam = trap()["attackers"]
    tab = Tab(published(attackers=[alex, bo, {**cam, "runs": {"forward": 1}}]))
    tab.play(["pass Bo", "pass Alex", "run Cam D1", "pass Bo"])
    assert tab.hint()["text"] == "No goal is possible from here. Undo 2 actions."
    tab.send("undo")
    tab.send("undo")
    assert tab.hint()["text"] == "Pass to Cam."


def test_each_press_tells_one_step_more_until_all_are_told(puzzle):
    tab = Tab(puzzle).play()
    assert [tab.hint()["text"] for _ in PAR_LINE] == [
        "Pass to Bo.",
        "Pass to Bo. Then: Pass to Alex.",
        "Pass to Bo. Hint 3: Pass to Cam.",
        "Pass to Bo. Hint 4: Shoot at C.",
    ]
    assert tab.state["hint"]["isLast"]
    assert tab.send("hint")["rejection"]["code"] == "all_told"


def test_steps_that_were_told_stay_in_view_as_they_are_played(puzzle):
    tab = Tab(puzzle).play()
    tab.hint()
    tab.hint()
    assert tab.act("pass Bo").state["hint"]["text"] == "Pass to Alex."
    assert tab.hint()["text"] == "Pass to Alex. Then: Pass to Cam."
    assert tab.act("pass Alex", "pass Cam").state["hint"] is None


@pytest.mark.parametrize("command", ["undo", "retry"])
def test_going_back_does_not_launder_a_hint(puzzle, command):
    tab = Tab(puzzle).play(PAR_LINE[:1])
    tab.hint()
    tab.send(command)
    assert tab.state["hint"] is None
    assert tab.act(*PAR_LINE).state["best"]["hinted"]


def test_a_hint_in_the_list_marks_the_daily_too(puzzle, client):
    Tab(puzzle, client).hint()
    assert Tab("/puzzles/daily/", client).play(PAR_LINE).state["best"]["hinted"]


def test_a_hint_that_never_arrived_leaves_no_mark(puzzle):
    tab = Tab(puzzle).play(LONG_LINE[:3])
    tab.send("hint")
    tab.act(*LONG_LINE[3:])
    assert not Job.objects.exists()
    assert tab.state["best"] == {"moves": 6, "hinted": False}


def test_an_exhausted_budget_is_shown_and_leaves_no_mark(puzzle, monkeypatch):
    monkeypatch.setitem(worker.LIMITS["hint"], "seconds", -10)
    tab = Tab(puzzle).play(LONG_LINE[:3])
    assert "ran out of its budget" in tab.hint()["text"]
    assert not tab.state["hinted"]
    assert tab.hint()["text"].startswith(("Undo 1 action", "Go back to the line-up"))


def test_the_authors_hint_comes_first_and_only_when_asked():
    tab = Tab(published(hint="Waste the trap."))
    assert "Waste the trap." not in tab.page.text
    assert tab.hint()["text"].startswith("Waste the trap.")
    assert tab.state["hinted"]
    assert tab.hint()["placing"]


def test_the_par_solution_needs_a_goal_and_marks_only_later_results(puzzle):
    tab = Tab(puzzle)
    assert "shoot C" not in tab.page.text
    assert tab.send("solution")["rejection"]["code"] == "no_goal_yet"
    assert len(tab.play(LONG_LINE).send("solution")["solution"]["frames"]) == 4
    assert tab.state["best"] == {"moves": 6, "hinted": False}
    assert not tab.state["goalWasHinted"]
    tab.send("retry")
    assert tab.act(*PAR_LINE).state["best"] == {"moves": 4, "hinted": True}


def test_an_unaided_par_stays_unaided(puzzle):
    tab = Tab(puzzle).play(PAR_LINE)
    tab.send("solution")
    tab.send("retry")
    assert tab.act(*PAR_LINE).state["best"] == {"moves": 4, "hinted": False}


def test_a_request_for_a_hint_that_is_sent_twice_gives_one_step():
    tab = Tab(published(hint="Use the trap up."))
    first = tab.send("hint", after=None)["state"]["hint"]
    assert first["text"].startswith("Use the trap up.")
    assert tab.send("hint", after=None)["state"]["hint"] == first
    assert tab.send("hint", after=first["id"])["state"]["hint"]["text"].startswith("Put ")
