import io
import json
import math

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.engine import _weights
from games.engine._board import MOVE_CODES, MOVE_NAMES, PAWN, packed
from games.engine._score import LOGIT
from games.engine._state import DEFAULT_SETTINGS
from games.rules import Position, Side
from games.training import _data, _kernels, _model, _tuning
from games.training._fit import Fit
from games.training._players import Limit, make_player
from games.training._selfplay import PLY, SelfPlay, _with_hindsight, choose_start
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
    starts = packed(Position())[None]
    _kernels.unpack(starts, np.arange(len(codes), dtype="u1"), np.array(codes, "u1"), positions)
    return positions


def test_selfplay_records_legal_games_and_their_mirrors_are_legal_too(games):
    starts, plies = _data._read_games(_data.find_shards([games])[0])
    records = np.split(plies["move"], np.flatnonzero(plies["ply"] == 0)[1:])
    assert len({record.tobytes() for record in records}) == 25
    assert any(start[2] != start[3] for start in starts)

    def played(start, moves):
        begun = Position(tuple(start[:2].tolist()), tuple(start[2:4].tolist()))
        return Position.after((MOVE_NAMES[move] for move in moves), begun)

    for start, mirrored, record in zip(starts, _data._mirrored(starts), records, strict=True):
        plain, mirror = played(start, record), played(mirrored, _data.MIRRORED_MOVES[record])
        assert [square % 9 for square in mirror.pawns] == [8 - square % 9 for square in plain.pawns]


def test_selfplay_resumes_to_the_same_games(games, tmp_path):
    first, second = _data.find_shards([games])
    (tmp_path / first.name).write_bytes(first.read_bytes())
    assert not selfplay(tmp_path).run(1, deadline=0)
    assert selfplay(tmp_path).run(1, math.inf)
    again = _data._read_games(tmp_path / second.name)[1]
    assert again.tobytes() == _data._read_games(second)[1].tobytes()


def test_no_start_lets_a_random_opening_reach_a_goal():
    random = np.random.default_rng(1)
    for start in {choose_start(random) for _ in range(20_000)}:
        start.check()
        # Its one move may be a jump.
        assert min(len(start.shortest_route(side)) - 1 for side in Side) > 2


def test_a_shard_with_no_starts_has_the_usual_one(tmp_path):
    plies = np.zeros(3, PLY)
    plies["ply"], plies["move"] = [0, 1, 0], [MOVE_CODES[move] for move in ("d1", "e8", "e2")]
    plies["target"] = 0.5
    np.savez(tmp_path / "games-1.npz", plies=plies)
    squares = _data.read_positions([tmp_path / "games-1.npz"])["squares"]
    assert squares.tolist() == [[4, 76], [4, 76], [76, 3], [76, 5], [4, 76], [4, 76]]


def test_hindsight_stops_at_a_random_move():
    plies = np.zeros(3, PLY)
    plies["target"], plies["move"][0] = [0.5, 0.5, 0.1], PAWN
    assert _with_hindsight(plies)["target"] == pytest.approx([0.5, 0.8, 0.1])


def seen(sample):
    """The inputs that are on, and the outputs that make up each move's logit."""
    places, outputs = sample["terms"][: sample["term_count"]].T
    moves = sorted(outputs[places == place].tolist() for place in set(places))
    return sorted(sample["inputs"][: sample["input_count"]]), moves


def test_orange_sees_its_position_as_blue_would_see_it_turned_over(positions):
    turned = positions[:500].copy()
    turned["side"] ^= 1
    turned["placed"] = turned["placed"].byteswap()
    turned["squares"] = 72 - turned["squares"] // 9 * 9 + turned["squares"] % 9
    for one, other in zip(_data.describe(positions[:500]), _data.describe(turned), strict=True):
        assert seen(one) == seen(other)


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


def test_the_engine_ranks_moves_by_the_logits_that_the_trainer_sums():
    weights = _weights.read(_weights.SHIPPED)
    net = _model.layers(_model.from_integers(weights, None))
    moves = list(random_game(0, plies=30))[-1][0]
    samples = _data.describe(unpacked([MOVE_CODES[move] for move in moves]))
    logits = np.zeros((len(moves), _kernels.PLACES), np.float32)
    _kernels.sum_terms(samples, _model.forward(net, samples)[3], logits)
    for ply, (legal, expected) in enumerate(zip(samples["barred"] == 0, logits, strict=True)):
        priorities = probe.priorities(weights, moves[:ply])
        assert sorted(priorities) == Position.after(moves[:ply]).legal_moves()
        assert list(priorities.values()) == pytest.approx(64 * expected[legal], abs=1.1)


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


def test_a_fit_starts_again_after_a_checkpoint_of_another_shape(games, tmp_path):
    fit = Fit(tmp_path / "new.npz", _weights.untrained(), [games], samples=2000, rate=0.02, seed=1)
    assert fit.run(deadline=0) is None
    (checkpoint,) = tmp_path.iterdir()
    saved = dict(np.load(checkpoint))
    with checkpoint.open("wb") as file:
        np.savez(file, **saved | {"values": saved["values"][:-1]})
    assert fit.run(math.inf)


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


def test_tuning_repairs_a_bad_setting_and_prints_a_player(monkeypatch):
    monkeypatch.setitem(DEFAULT_SETTINGS, "futility_base", -300)
    monkeypatch.setattr(_tuning, "STEPS", {"futility_base": 300, "aspiration": 1})
    printed = io.StringIO()
    call_command("train", "tune", "--pairs=40", "--nodes=300", "--workers=1", stdout=printed)
    player = printed.getvalue().splitlines()[0]
    make_player(player, Limit("nodes", 1))
    assert int(player.split(",")[1].removeprefix("futility_base=")) > -280
