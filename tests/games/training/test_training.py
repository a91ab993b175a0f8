import io
import json
import math

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.engine import _weights
from games.engine._board import MOVE_CODES, MOVE_NAMES, PAWN
from games.engine._score import LOGIT
from games.rules import Position
from games.training import _data, _kernels, _model
from games.training._fit import Fit
from games.training._selfplay import PLY, SelfPlay, _with_hindsight
from tests.games.engine import probe
from tests.games.engine.positions import random_game


def selfplay(folder):
    return SelfPlay(folder, _weights.untrained(), games=50, nodes=100, seed=1)


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    assert selfplay(folder).run(2, math.inf)
    return folder


@pytest.fixture(scope="module")
def positions(games):
    return _data.read_positions(_data.find_shards([games]))


def unpacked(codes):
    positions = np.zeros(len(codes), _data.POSITION)
    _kernels.unpack(np.arange(len(codes), dtype="u1"), np.array(codes, "u1"), positions)
    return positions


def test_selfplay_records_legal_games_and_their_mirrors_are_legal_too(games):
    plies = _data._read_plies(_data.find_shards([games])[0])
    records = np.split(plies["move"], np.flatnonzero(plies["ply"] == 0)[1:])
    assert len({record.tobytes() for record in records}) == 25
    for record in records:
        plain = Position.after(MOVE_NAMES[move] for move in record)
        mirror = Position.after(MOVE_NAMES[move] for move in _data.MIRRORED_MOVES[record])
        assert [square % 9 for square in mirror.pawns] == [8 - square % 9 for square in plain.pawns]


def test_selfplay_resumes_to_the_same_games(games, tmp_path):
    first, second = _data.find_shards([games])
    (tmp_path / first.name).write_bytes(first.read_bytes())
    assert not selfplay(tmp_path).run(1, deadline=0)
    assert selfplay(tmp_path).run(1, math.inf)
    again = _data._read_plies(tmp_path / second.name)
    assert again.tobytes() == _data._read_plies(second).tobytes()


def test_hindsight_stops_at_a_random_move():
    plies = np.zeros(3, PLY)
    plies["target"], plies["move"][0] = [0.5, 0.5, 0.1], PAWN
    assert _with_hindsight(plies)["target"] == pytest.approx([0.5, 0.8, 0.1])


def test_orange_sees_its_position_as_blue_would_see_it_turned_over(positions):
    turned = positions[:500].copy()
    turned["side"] ^= 1
    turned["placed"] = turned["placed"].byteswap()
    turned["squares"] = 72 - turned["squares"] // 9 * 9 + turned["squares"] % 9
    for one, other in zip(_data.describe(positions[:500]), _data.describe(turned), strict=True):
        for field, count in (("inputs", "input_count"), ("outputs", "move_count")):
            seen = [sorted(sample[field][: sample[count]].tolist()) for sample in (one, other)]
            assert seen[0] == seen[1]


def test_the_gradient_is_the_slope_of_the_loss(positions, monkeypatch):
    monkeypatch.setattr(_model, "_SPARSITY", 0)
    batch = positions[:256]
    values = _model.from_integers(_weights.untrained(), np.random.default_rng(1))
    gradient = _model.loss_and_gradient(values, batch)[2]
    emphasis = _model._policy_emphasis(batch["target"]).sum()
    for name, slopes in _model.layers(gradient).items():
        step = np.zeros_like(values)
        _model.layers(step)[name][:] = 0.003 * slopes / np.linalg.norm(slopes)
        above, below = (_model.loss_and_gradient(values + s, batch) for s in (step, -step))
        change = above[0] - below[0] + emphasis * (above[1] - below[1])
        assert change == pytest.approx(2 * step @ gradient, rel=0.05), name


def test_the_engine_scores_a_quantised_network_as_the_trainer_does():
    values = _model.from_integers(_weights.untrained(), np.random.default_rng(1))
    moves = list(random_game(0, plies=40))[-1][0]
    samples = _data.describe(unpacked([MOVE_CODES[move] for move in moves]))
    expected = LOGIT * (_model.forward(_model.layers(values), samples)[2] - samples["baseline"])
    scores = [score for _, _, score, _ in probe.outputs(_model.quantise(values))][: len(moves)]
    assert expected.std() > 10
    assert scores == pytest.approx(expected, abs=8)


def test_a_fit_learns_and_resumes_to_the_same_weights(games, positions, tmp_path):
    whole, pieces = (
        Fit(tmp_path / name, _weights.untrained(), [games], samples=30_000, rate=0.02, seed=1)
        for name in ("whole.npz", "pieces.npz")
    )
    assert pieces.run(deadline=0) is None
    assert pieces.run(math.inf) == whole.run(math.inf)
    trained, resumed = _weights.read(whole.output), _weights.read(pieces.output)
    assert all((trained[name] == resumed[name]).all() for name in trained)
    before, after = (
        _model.loss_and_gradient(_model.from_integers(weights, np.random.default_rng(1)), positions)
        for weights in (_weights.untrained(), trained)
    )
    assert after[0] < before[0]
    assert after[1] < before[1]


def test_a_network_that_does_not_win_its_match_is_not_promoted(tmp_path):
    sizes = ("--games=25", "--nodes=50", "--samples=20000", "--rate=3", "--pairs=4")
    first, second = io.StringIO(), io.StringIO()
    call_command("train", "all", str(tmp_path), *sizes, stdout=first)
    assert "not promoted" in first.getvalue()
    assert not json.loads((tmp_path / "generation-01" / "match.json").read_text())["promoted"]
    best, shipped = _weights.read(tmp_path / "best.npz"), _weights.read(_weights.SHIPPED)
    assert (best["input"] == shipped["input"]).all()

    (tmp_path / "generation-01" / "match.json").write_text('{"promoted": true}')
    call_command("train", "all", str(tmp_path), *sizes, stdout=second)
    assert second.getvalue() == "Done.\n"
    assert (_weights.read(tmp_path / "best.npz")["input"] != shipped["input"]).any()


def test_a_fit_with_no_games_is_a_clear_error(tmp_path):
    with pytest.raises(CommandError, match="no self-play games"):
        call_command("train", "fit", str(tmp_path / "out.npz"), str(tmp_path))
