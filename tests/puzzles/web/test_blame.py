"""After a lost attempt: which reaction did it, and the way back to just before."""

from tests.puzzles.web.support import Tab, published

LAST = {"name": "Uma", "square": "A2"}


def test_an_offside_trap_is_blamed_on_the_defender_who_stepped_up(puzzle):
    tab = Tab(puzzle).play(["pass Cam"])
    assert tab.state["blame"] == {"name": "Rex", "index": 0, "move": 1}


def test_an_interception_is_blamed_on_the_earlier_reaction_that_put_him_there():
    reaction = {"when": {"passer": "Bo"}, "then": {"move": "D4"}}
    puzzle = published(defenders=[{"name": "Taz", "square": "G3", "reactions": [reaction]}, LAST])
    tab = Tab(puzzle).play(["pass Bo", "pass Alex", "pass Bo", "pass Alex", "pass Cam"])
    assert tab.state["blame"] == {"name": "Taz", "index": 0, "move": 2}
    tab.send("rewind")
    assert (tab.state["status"], len(tab.frames), tab.state["blame"]) == ("playing", 1, None)
    tab.send("rewind")
    assert len(tab.frames) == 1


def test_no_reaction_is_blamed_for_a_defender_who_never_moved():
    tab = Tab(published(defenders=[{"name": "Taz", "square": "B6"}, LAST]))
    tab.play(["pass Bo"], {"Bo": "A6", "Cam": "D2"})
    assert (tab.state["status"], tab.state["blame"]) == ("lost", None)
