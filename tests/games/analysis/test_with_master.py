"""Reviews and calibration by the real engine. Nothing here depends on which network it has."""

import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.analysis import analyse, appraise
from games.analysis.chances import Curve, win_chance
from games.engine.master import Master
from games.rules import Position
from games.training._calibration import fit_curve, reliability
from tests.support.records import THROWN_RACE


@pytest.fixture(scope="module")
def search():
    """A tenth of the nodes, which changes none of the reasoning."""
    master = Master()
    return lambda moves, nodes, start=None: master.appraise(moves, nodes=nodes // 10, start=start)


def test_a_thrown_race_is_a_blunder(search):
    review = analyse(search, THROWN_RACE, by_master=range(22))
    found = [(position["blue"], position["wins_in"]) for position in review["positions"][22:]]
    assert found == [(100, 7), (0, 8)]
    (mark,) = review["marks"]
    assert (mark["ply"], mark["grade"], mark["better"]) == (23, "blunder", "e3")
    assert Position.after([*THROWN_RACE[:22], *mark["better_line"]]).ply > 22
    assert Position.after([*THROWN_RACE, *mark["refutation"]]).ply > 23


def test_no_move_that_a_review_recommends_is_marked_when_it_is_played(search):
    moves, review = THROWN_RACE, analyse(search, THROWN_RACE)
    advice = [(mark["ply"] - 1, mark["better"]) for mark in review["marks"][-3:]]
    advice += [(ply, review["positions"][ply]["best"]) for ply in (0, 3, 8)]
    for ply, move in advice:
        again = analyse(search, [*moves[:ply], move], by_master=range(ply))
        assert again["marks"] == []


def test_a_chance_to_repeat_the_position_hides_no_loss(search):
    game = """
        g5h e8 e2 h6h e1 e9 e2 e8 e3 e9 f3 a4v f4 d9 e4 e9 c2v e8 e5 e7 e6 a8v h8h b3h g4h f1v
        e4h d5h c4h d6 e7 c6 e6 d6 h5v c6 e7 b6 f7v b5 g7v h2v e2h b6 e6 b5 e7 b6 d7 a6 e7 a5 d7
        b4v d6 c7h d7 a4 d6 a5
    """
    assert appraise(search, game.split())["blue"] == 0


def test_the_fit_finds_the_curve_that_made_the_results():
    dice = random.Random(1)
    scores = [round(dice.gauss(0, 700)) for _ in range(8000)]
    samples = [(score, float(dice.random() < win_chance(score, Curve(200, 2)))) for score in scores]
    assert fit_curve(samples) == pytest.approx((200, 2), rel=0.1)
    rows = list(reliability([samples[::2], samples[1::2]]))[2:-1]
    figures = [[int(cell.strip(" %")) for cell in row.split("|")[2:5]] for row in rows]
    assert sum(count for count, _predicted, _won in figures) == len(samples)
    assert all(abs(predicted - won) <= 5 for _count, predicted, won in figures)


def test_calibration_is_repeatable_whatever_the_workers(tmp_path):
    def run(*options):
        out, file = StringIO(), tmp_path / "curve.json"
        call_command("train", "calibrate", "--output", file, "--nodes", "100", *options, stdout=out)
        return out.getvalue(), json.loads(file.read_text())

    report, curve = run("--games", "3", "--workers", "1")
    assert run("--games", "3", "--workers", "2") == (report, curve)
    assert f"Scale {curve['scale']}, " in report
    with pytest.raises(CommandError, match="Too few games"):
        run("--games", "1")
