from random import Random

import pytest

from puzzles import rules
from puzzles.generator._random import random_puzzle
from puzzles.rules import Event, Ray, Rejected, parse_puzzle, place, play, replay

TEAM = {"Bo": "B5", "Cam": "D2"}


def match(*defenders, bo=None, cam=None):
    """Defenders are (square, then or None); each reacts to any pass."""
    cards = [
        {"name": name, "square": square, "reactions": [{"when": {}, "then": then}] if then else []}
        for name, (square, then) in zip(("Rex", "Sol"), defenders, strict=False)
    ]
    attackers = [
        {
            "name": "Alex",
            "start": "D5",
            "passes": {"forward": 4, "left": 2},
            "badges": ["step", "high_pass"],
        },
        {"name": "Bo", "start": {"thirds": ["midfield"]}, "runs": {"right": 3}} | (bo or {}),
        {"name": "Cam", "start": {}, "badges": ["finisher"]} | (cam or {}),
    ]
    keeper = {"square": "C1", "covers": ["R"]}
    return parse_puzzle(
        {
            "format": 1,
            "slug": "s",
            "title": "T",
            "attackers": attackers,
            "goalkeeper": keeper,
            "defenders": cards,
        }
    )


@pytest.mark.parametrize(
    ("placement", "code", "square"),
    [
        ([], "malformed_placement", None),
        ({"Zed": "A1"}, "unknown_player", None),
        ({"alex": "D5"}, "fixed_start", "D5"),
        ({"Cam": "D2", "CAM": "E2"}, "placed_twice", "E2"),
        ({"Cam": 4}, "unknown_square", None),
        ({"Bo": "A1"}, "outside_area", "A1"),
        ({"Cam": "C1"}, "occupied", "C1"),
        ({"Bo": "A3"}, "no_finisher", None),
    ],
)
def test_a_bad_placement_says_why(placement, code, square):
    refusal = replay(match(), placement, []).refusal
    assert (refusal.code, refusal.square) == (code, square)
    assert str(refusal).endswith(".")


@pytest.mark.parametrize(
    ("placement", "actions", "code", "square"),
    [
        (TEAM, "dribble", "malformed", None),
        (TEAM, "pass Rex", "unknown_player", None),
        (TEAM, "pass Cam,shoot C,shoot C", "over", None),
        (TEAM, "step D4,run Bo C5", "must_pass", "D4"),
        ({"Cam": "D2"}, "pass Bo", "benched", None),
        (TEAM, "pass Alex", "has_ball", "D5"),
        (TEAM, "pass Bo,pass Alex", "no_pass", "B5"),
        (TEAM | {"Bo": "E5"}, "pass Bo", "pass_direction", "E5"),
        (TEAM | {"Bo": "A5"}, "pass Bo", "pass_range", "A5"),
        (TEAM, "high Bo", "no_high_receive", "B5"),
        (TEAM | {"Bo": "D4"}, "pass Cam", "teammate_in_lane", "D4"),
        ({"Cam": "D1"}, "pass Cam", "offside", "D1"),
        (TEAM, "pass Bo,step B4", "no_step", "B5"),
        (TEAM, "step D3", "step_range", "D3"),
        (TEAM, "run Alex D4", "holder_runs", "D5"),
        (TEAM, "run Cam D1", "no_run", "D2"),
        (TEAM, "run Bo A5", "run_direction", "A5"),
        (TEAM, "run Bo F5", "run_range", "F5"),
        (TEAM, "run Bo E5", "run_blocked", "D5"),
        (TEAM, "run Bo D5", "occupied", "D5"),
        (TEAM, "shoot C", "no_shot", "D5"),
        ({"Cam": "D3"}, "pass Cam,shoot C", "shot_range", "D3"),
        (TEAM, "pass Cam,shoot L", "shot_angle", "D2"),
    ],
)
def test_a_rejection_says_why_and_where(placement, actions, code, square):
    puzzle = match(("G2", None))
    *before, last = actions.split(",")
    with pytest.raises(Rejected) as caught:
        play(puzzle, replay(puzzle, placement, before).state, last)
    assert (caught.value.notice.code, caught.value.notice.square) == (code, square)
    assert str(caught.value).endswith(".")


@pytest.mark.parametrize(
    ("start", "then", "end"),
    [
        ("G2", {"move": "A7"}, "A7"),
        ("G2", {"move": "B5"}, "G2"),
        ("B3", {"shift": "backward", "squares": 3}, "B4"),
        ("F3", {"shift": "right", "squares": 3}, "G3"),
        ("G7", {"press": "receiver"}, "F6"),
        ("E5", {"press": "passer"}, "E5"),
        ("E3", {"cut": 1}, "D4"),
        ("D3", {"cut": 2}, "D3"),
        ("G3", {"cut": 2}, "G3"),
    ],
)
def test_a_reaction_comes_before_the_ball(start, then, end):
    puzzle = match((start, then), ("A2", None))
    events = play(puzzle, place(puzzle, TEAM), "pass Cam").events
    assert events[0] == Event("reaction", "Rex", start, end, 0)
    assert events[1:] == (Event("pass", "Alex", "D5", end if end[0] == "D" else "D2"),)


@pytest.mark.parametrize(
    ("defenders", "status", "sentence"),
    [
        (
            [("G2", {"shift": "backward"})],
            "offside_trap",
            "The offside trap has sprung: Cam is caught beyond the line.",
        ),
        ([("G2", None), ("D3", None)], "intercepted", "Sol intercepts the pass on D3."),
        ([("D1", None)], "blocked", "Rex blocks the shot on D1."),
    ],
)
def test_a_loss_names_its_cause(defenders, status, sentence):
    result = replay(match(*defenders), TEAM, ["pass Cam", "shoot C"])
    assert (result.status, str(result.outcomes[-1].loss)) == (status, sentence)


def test_a_header_needs_the_ball_still_high():
    puzzle = match(cam={"badges": ["finisher", "header", "high_receive"]})
    assert replay(puzzle, TEAM, ["high Cam", "shoot C"]).status == "goal"
    assert replay(puzzle, TEAM, ["high Cam", "run Bo C5", "shoot C"]).rejected == (2,)


def test_a_step_can_leave_the_attempt_stuck():
    puzzle = match()
    assert rules.is_stuck(puzzle, replay(puzzle, TEAM, ["step E6"]).state)
    assert not rules.is_stuck(puzzle, replay(puzzle, TEAM, ["step D4"]).state)


def test_rays_show_where_a_lane_is_cut_during_placement():
    puzzle = match(("D3", None))
    state = place(puzzle, {"Bo": "B5"}, partial=True)
    assert state.offside_row == 3
    assert rules.pass_rays(puzzle, state, 0) == (
        Ray("forward", ("D4", "D3", "D2", "D1"), "D3", "opponent"),
        Ray("left", ("C5", "B5"), "B5", "teammate"),
    )
    assert rules.pass_rays(puzzle, state, 2) == ()
    assert len(rules.start_squares(puzzle, 1)) == 19


@pytest.mark.parametrize("seed", range(30))
def test_the_actions_offered_are_exactly_those_accepted(seed):
    puzzle, rng = random_puzzle(seed, 4), Random(seed)
    names = [card.name for card in puzzle.attackers]
    placement = {}
    for index in (1, 2, 3):
        free = [s for s in rules.start_squares(puzzle, index) if s not in placement.values()]
        if free:
            placement[names[index]] = rng.choice(free)
    state = place(puzzle, placement, partial=True)
    verbs = ["step", *(f"run {name}" for name in names)]
    texts = [f"{verb} {square}" for verb in verbs for square in rules.SQUARES]
    texts += [f"{verb} {what}" for verb in ("pass", "high", "shoot") for what in (*names, *"LCR")]
    for _ in range(5):
        accepted = sorted(text for text in texts if is_accepted(puzzle, state, text))
        assert sorted(map(str, rules.accepted_actions(puzzle, state))) == accepted
        state = play(puzzle, state, rng.choice(accepted)).state if accepted else state


def is_accepted(puzzle, state, text):
    try:
        play(puzzle, state, text)
    except Rejected:
        return False
    return True
