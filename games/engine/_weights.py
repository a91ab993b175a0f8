"""The network's integer weights, as a file and as the search lays them out."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine._features import INPUTS
from games.engine._traits import OUTPUTS, STEP_KINDS, WALL_KINDS

Weights = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).with_name("weights.npz")
HIDDEN = 256
VALUE_UNITS = 32
# 1.0 is 2**SCALE_BITS in weights and activations, and the square of that in sums and their biases.
SCALE_BITS = 9
ONE = 1 << SCALE_BITS

LAYERS = {
    "input": (np.int16, (INPUTS, HIDDEN)),
    "input_bias": (np.int16, (HIDDEN,)),
    "value": (np.int16, (HIDDEN, VALUE_UNITS)),
    "value_bias": (np.int32, (VALUE_UNITS,)),
    "policy": (np.int16, (HIDDEN, OUTPUTS)),
    "policy_bias": (np.int32, (OUTPUTS,)),
    "score": (np.int32, (VALUE_UNITS,)),
    "score_bias": (np.int32, (1,)),
}
# The network of the first release is this one with zeros for the inputs and outputs that it lacks.
_FIRST_SHAPES = {
    "input": (640, 256),
    "input_bias": (256,),
    "value": (256, 32),
    "policy": (256, 160),
    "policy_bias": (160,),
}


def read(path: Path) -> Weights:
    """Raises `ValueError` unless the file holds a network of the right shape."""
    try:
        with np.load(path) as archive:
            weights = {name: archive[name] for name in LAYERS}
    except Exception as error:  # NumPy and zipfile have many ways to dislike a file.
        raise ValueError(f"{path} is not a weights file: {error}") from error
    for name, (dtype, shape) in LAYERS.items():
        layer = weights[name]
        if layer.dtype != dtype or layer.shape not in (shape, _FIRST_SHAPES.get(name)):
            raise ValueError(f"{path} holds another kind of network: its {name} layer differs")
        weights[name] = np.pad(layer, [(0, more) for more in np.subtract(shape, layer.shape)])
    return weights


def untrained() -> Weights:
    """Where training starts: the baseline score, and a liking for steps forward and for cuts."""
    weights: Weights = {name: np.zeros(shape, dtype) for name, (dtype, shape) in LAYERS.items()}
    walls = [cuts + touches for touches in (0, 0.5, 1) for cuts in (-4, -1, -4, -1.5)]
    weights["policy_bias"][WALL_KINDS:STEP_KINDS] = np.array(walls) * ONE * ONE
    weights["policy_bias"][STEP_KINDS : STEP_KINDS + 6] = np.array([-2, 0.5] * 3) * ONE * ONE
    return weights


def paired(layer: NDArray[Any]) -> NDArray[Any]:
    """Interleave the rows two by two, as `multiply_pairs` reads them."""
    return layer.reshape(HIDDEN // 2, 2, -1).transpose(0, 2, 1).reshape(HIDDEN // 2, -1)
