import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from llvmlite.binding import get_host_cpu_features

from games.engine import _weights
from games.engine._features import INPUT_ROWS, WORDS
from games.engine._score import LOGIT
from games.engine._weights import ONE
from tests.games.engine import probe


def test_incremental_updates_equal_plain_matrix_arithmetic():
    weights = probe.random_weights()
    net = {name: layer.astype(np.int64) for name, layer in weights.items()}
    scores = set()
    for side, words, score, logits in probe.outputs(weights):
        bits = np.flatnonzero(np.unpackbits(words[:WORDS].view(np.uint8), bitorder="little"))
        hidden = np.clip(net["input"][INPUT_ROWS[side, bits]].sum(0) + net["input_bias"], 0, ONE)
        units = np.maximum((hidden @ net["value"] + net["value_bias"]) // ONE, 0)
        assert score == (units @ net["score"] + net["score_bias"][0]) * LOGIT // ONE**2
        assert (logits == hidden @ net["policy"] + net["policy_bias"]).all()
        scores.add(score)
    assert len(scores) > 50


@pytest.mark.parametrize("features", ["", "+avx2"])
def test_a_plainer_processor_gets_the_same_outputs(features):
    if features and not get_host_cpu_features().get("avx2"):
        pytest.skip("This processor has no AVX2.")
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    printed = subprocess.check_output(
        [sys.executable, "-m", probe.__name__],
        cwd=Path(__file__).parents[3],
        env=environment,
        text=True,
    )
    assert printed.split() == [probe.digest(), str(bool(features))]


def test_a_file_that_is_not_this_network_is_refused(tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.savez(tmp_path / "narrow.npz", **_weights.untrained() | {"input": np.zeros((3, 3), "i2")})
    for name, fault in (("text", "not a weights"), ("absent", "not a"), ("narrow", "input layer")):
        with pytest.raises(ValueError, match=fault):
            _weights.read(tmp_path / f"{name}.npz")


def test_a_network_of_the_first_release_is_read_with_zeros_for_what_it_lacks(tmp_path):
    weights = probe.random_weights()
    for name, shape in _weights._FIRST_SHAPES.items():
        weights[name] = weights[name][tuple(map(slice, shape))]
    np.savez(tmp_path / "first.npz", **weights)
    for name, layer in _weights.read(tmp_path / "first.npz").items():
        assert layer.shape == _weights.LAYERS[name][1]
        assert (layer[tuple(map(slice, weights[name].shape))] == weights[name]).all()
        assert np.count_nonzero(layer) == np.count_nonzero(weights[name])
