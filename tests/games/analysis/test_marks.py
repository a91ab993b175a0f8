"""What a review concludes from given searches."""

import pytest

from games.analysis import FIRST_PASS_NODES, analyse, appraise
from games.analysis._turning_point import turning_point
from games.rules import Position
from tests.support.records import BLUE_WINS
from tests.support.searches import Scripted

GAME = ["e2", "e8"]
BLUNDER = {"ply": 2, "grade": "blunder", "better": "e2h"}


def marks(script, moves=GAME, **options):
    found = analyse(Scripted(script), moves, **options)["marks"]
    return [{key: mark[key] for key in BLUNDER} for mark in found]


@pytest.mark.parametrize(("blue", "grade"), [(0.63, None), (0.67, "mistake"), (0.82, "blunder")])
def test_a_move_is_graded_by_the_chances_that_it_loses(blue, grade):
    found = marks({"e2": (0.5, "e2h"), "e2 e8": (blue, None)})
    assert found == ([{**BLUNDER, "grade": grade}] if grade else [])


@pytest.mark.parametrize("choosing", [0, 1, 2])
def test_a_move_that_any_of_the_three_looks_would_play_is_not_marked(choosing):
    asked = []

    def answer(nodes):
        asked.append(nodes)
        return 0.5, "e8" if len(asked) == choosing + 1 else "e2h"

    assert marks({"e2": answer, "e2 e8": (0.9, None)}) == []
    assert len(asked) == choosing + 1
    assert asked == sorted(set(asked))


def test_a_move_that_master_did_play_is_not_marked():
    script = {"e2": (0.5, "e2h"), "e2 e8": (0.9, None)}
    assert (marks(script, by_master={0}), marks(script, by_master={1})) == ([BLUNDER], [])


def test_no_mark_if_the_better_move_turns_out_as_badly():
    assert marks({"e2": (0.5, "e2h"), "e2 e8": (0.9, None), "e2 e2h": (0.85, None)}) == []


def test_no_mark_if_the_better_move_only_hides_the_loss_from_a_short_search():
    script = {
        "e2": (0.5, "e2h"),
        "e2 e8": (0.9, None),
        "e2 e2h": lambda nodes: (0.5 if nodes == FIRST_PASS_NODES else 0.85, None),
    }
    assert marks(script) == []


def test_no_mark_if_the_chances_return_against_the_best_reply():
    script = {"e2": (0.5, "e2h"), "e2 e8": (0.9, "e3")}
    assert marks(script, [*GAME, "e3"]) == []
    assert [mark["ply"] for mark in marks(script, [*GAME, "f2"])] == [2]


def test_a_deeper_look_moves_the_blame_to_the_move_that_deserves_it():
    script = {
        "": (0.5, "e1h"),
        "e2": lambda nodes: (0.5 if nodes == FIRST_PASS_NODES else 0.9, "e2h"),
        "e2 e8": lambda nodes: (0.9 if nodes == FIRST_PASS_NODES else 0.1, None),
    }
    review = analyse(Scripted(script), GAME)
    assert [position["blue"] for position in review["positions"]] == [50, 10, 10]
    lines = {"better_line": ["e1h", "d9"], "refutation": ["e2h"]}
    assert review["marks"] == [{"ply": 1, "grade": "blunder", "better": "e1h", **lines}]


def test_a_proof_is_counted_in_the_winners_moves_and_carried_back():
    positions = analyse(Scripted({" ".join(BLUE_WINS[:13]): (-2, None)}), BLUE_WINS)["positions"]
    found = [(position["blue"], position["wins_in"]) for position in positions[11:]]
    assert found == [(50, None), (100, 2), (100, 1), (100, 1), (100, 0)]
    assert positions[-1]["best"] is None


def test_only_a_proof_is_certain():
    assert appraise(Scripted({"e2": (0.9999, "e8")}), ["e2"])["blue"] == 1
    assert appraise(Scripted({"e2": (9, "e8")}), ["e2"]) == {"blue": 0, "best": "e8", "wins_in": 5}


def test_progress_rises_and_the_positions_arrive_one_by_one():
    reports = []
    search = Scripted({"e2": (0.5, "e2h"), "e2 e8": (0.9, None)})
    analyse(search, GAME, report=lambda share, found: reports.append((share, len(found))))
    assert [count for _share, count in reports[:3]] == [1, 2, 3]
    assert reports == sorted(set(reports))
    assert reports[-1][0] == 1


def test_the_work_is_bounded_even_if_every_move_is_a_blunder():
    def nodes_for(plies):
        moves = (["e2", "e8", "e1", "e9"] * 250)[:plies]
        script = {" ".join(moves[:ply]): (0.9, "a1h") for ply in range(plies + 1)}
        search = Scripted(script)
        assert len(analyse(search, moves)["marks"]) == plies
        return sum(nodes for _line, nodes in search.calls)

    assert nodes_for(60) <= 22_000_000
    assert nodes_for(160) <= 44_000_000


def test_a_game_with_no_moves_has_one_position():
    assert analyse(Scripted(), []) == {
        "positions": [{"blue": 50, "best": Position().pawn_moves()[0], "wins_in": None}],
        "marks": [],
        "turning_point": None,
    }


@pytest.mark.parametrize(
    ("chances", "marked", "expected"),
    [
        ([50, 50, 99, 10, 30, 5], [2, 3, 4], 3),  # Orange's worse blunder was given back.
        ([50, 50, 70, 70, 99], [2, 4], 4),
        ([50, 55, 66, 60, 68, 90], [], 4),
        ([50, 20, 55, 50], [1, 2], 2),
        ([50, 52, 48], [], None),
    ],
)
def test_the_turning_point(chances, marked, expected):
    assert turning_point(chances, marked) == expected
    assert turning_point([100 - chance for chance in chances], marked) == expected
