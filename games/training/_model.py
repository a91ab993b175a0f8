"""The network in floating point: its loss, its gradient, and the way to and from integers."""

from typing import Any

import numpy as np

from games.engine._weights import LAYERS, ONE, Weights
from games.training import _kernels
from games.training._data import describe

_SCALES = {name: ONE * ONE if name.endswith("_bias") else ONE for name in LAYERS}
_SCALES["input_bias"] = ONE
_POLICY_WEIGHT = 0.15
# A price on active hidden units, because the search skips those that are off.
_SPARSITY = 2e-4
SIZE = sum(int(np.prod(shape)) for _, shape in LAYERS.values())


def layers(values: Any) -> Weights:
    """Views of one flat array as the network's layers."""
    views, start = {}, 0
    for name, (_, shape) in LAYERS.items():
        views[name] = values[start : (start := start + int(np.prod(shape)))].reshape(shape)
    return views


def from_integers(weights: Weights, random: np.random.Generator) -> Any:
    """An untrained network's layers are all zero, which cannot learn, so they are randomised."""
    values = np.zeros(SIZE, np.float32)
    net = layers(values)
    for name, layer in net.items():
        layer[:] = weights[name] / _SCALES[name]
    if not weights["input"].any():
        for name, spread in (("input", 0.04), ("value", 0.1), ("policy", 0.02), ("score", 0.2)):
            net[name][:] = random.normal(0, spread, net[name].shape)
    return values


def quantise(values: Any) -> Weights:
    net = layers(values)
    return {name: np.round(net[name] * _SCALES[name]).astype(LAYERS[name][0]) for name in LAYERS}


def forward(net: Weights, samples: Any) -> tuple[Any, Any, Any]:
    """The hidden layer, the value head's units, and the mover's log-odds of a win."""
    sums = np.tile(net["input_bias"], (len(samples), 1))
    _kernels.sum_inputs(samples, net["input"], sums)
    hidden = np.clip(sums, 0, 1, out=sums)
    units = np.maximum(hidden @ net["value"] + net["value_bias"], 0)
    return hidden, units, units @ net["score"] + net["score_bias"] + samples["baseline"]


def loss_and_gradient(values: Any, positions: Any) -> tuple[float, float, Any]:
    """The mean value loss, the mean policy loss, and the gradient of their weighted sum."""
    net, samples, count = layers(values), describe(positions), len(positions)
    hidden, units, odds = forward(net, samples)
    target = positions["target"]
    value_loss = np.mean(np.logaddexp(0, odds) - target * odds)
    odds_slope = (0.5 + 0.5 * np.tanh(odds / 2) - target) / count

    powers = np.exp(np.clip(hidden @ net["policy"] + net["policy_bias"], -30, 30))
    emphasis = _policy_emphasis(target)
    logit_slopes = np.zeros_like(powers)
    policy_loss = _kernels.policy_loss(samples, powers, emphasis, logit_slopes) / emphasis.sum()

    gradient = np.zeros_like(values)
    _backward(net, layers(gradient), samples, (hidden, units), (odds_slope, logit_slopes))
    return float(value_loss), float(policy_loss), gradient


def _policy_emphasis(target: Any) -> Any:
    """In a decided game almost any move will do, so the one that was chosen says little."""
    return (0.25 + 3 * target * (1 - target)) * (_POLICY_WEIGHT / len(target))


def _backward(
    net: Weights, into: Weights, samples: Any, outputs: tuple[Any, Any], slopes: tuple[Any, Any]
) -> None:
    (hidden, units), (odds_slope, logit_slopes) = outputs, slopes
    unit_slopes = np.outer(odds_slope, net["score"]) * (units > 0)
    sum_slopes = logit_slopes @ net["policy"].T
    sum_slopes += unit_slopes @ net["value"].T
    sum_slopes += _SPARSITY / len(samples)
    sum_slopes *= (hidden > 0) & (hidden < 1)
    _kernels.spread_inputs(samples, sum_slopes, into["input"])
    into["input_bias"][:] = sum_slopes.sum(0)
    for name, inputs, slope in (
        ("score", units, odds_slope),
        ("value", hidden, unit_slopes),
        ("policy", hidden, logit_slopes),
    ):
        into[name][:], into[f"{name}_bias"][:] = inputs.T @ slope, slope.sum(0)
