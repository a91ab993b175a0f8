"""The network in floating point: its loss, its gradient, and the way to and from integers."""

from typing import Any

import numpy as np

from games.engine._simd import aligned_zeros
from games.engine._weights import HIDDEN, LAYERS, ONE, Weights
from games.training import _kernels
from games.training._data import describe

_SCALES = {name: ONE * ONE if name.endswith("_bias") else ONE for name in LAYERS}
_SCALES["input_bias"] = ONE
_HEADS = "value", "policy"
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
    values = aligned_zeros(SIZE, np.float32)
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


def forward(net: Weights, samples: Any) -> tuple[Any, Any, Any, Any]:
    """The hidden layer, the value head's units, the mover's log-odds, and the policy's outputs."""
    hidden = np.empty((len(samples), HIDDEN), np.float32)
    _kernels.sum_inputs(samples, net["input"], net["input_bias"], hidden)
    np.clip(hidden, 0, 1, out=hidden)
    units, outputs = (np.tile(net[f"{head}_bias"], (len(samples), 1)) for head in _HEADS)
    _kernels.apply_heads(hidden, net["value"], net["policy"], units, outputs)
    np.maximum(units, 0, out=units)
    return hidden, units, units @ net["score"] + net["score_bias"] + samples["baseline"], outputs


def loss_and_gradient(values: Any, positions: Any) -> tuple[float, float, Any]:
    """The mean value loss, the mean policy loss, and the gradient of their weighted sum."""
    net, samples, count = layers(values), describe(positions), len(positions)
    hidden, units, odds, outputs = forward(net, samples)
    target = positions["target"]
    value_loss = np.mean(np.logaddexp(0, odds) - target * odds)
    odds_slope = (0.5 + 0.5 * np.tanh(odds / 2) - target) / count

    policy_loss, logit_slopes = _policy_loss(samples, outputs, _policy_emphasis(target))

    gradient = aligned_zeros(SIZE, np.float32)
    _backward(net, layers(gradient), samples, (hidden, units), (odds_slope, logit_slopes))
    return float(value_loss), float(policy_loss), gradient


def _policy_loss(samples: Any, outputs: Any, emphasis: Any) -> tuple[float, Any]:
    """The mean cross-entropy of the searched moves, and the slopes of its weighted sum."""
    logits = samples["barred"].astype(np.float32)
    _kernels.sum_terms(samples, outputs, logits)
    # The floor keeps the shares away from denormal numbers, which are slow.
    shares = np.exp(np.maximum(logits - logits.max(1, keepdims=True), -30))
    shares /= shares.sum(1, keepdims=True)
    searched = np.arange(len(samples)), samples["best"]
    loss = -np.average(np.log(shares[searched]), weights=emphasis)
    shares[searched] -= 1
    slopes = np.zeros_like(outputs)
    _kernels.spread_terms(samples, shares * emphasis[:, None], slopes)
    return loss, slopes


def _policy_emphasis(target: Any) -> Any:
    """In a decided game almost any move will do, so the one that was chosen says little."""
    return (0.25 + 3 * target * (1 - target)) * (_POLICY_WEIGHT / len(target))


def _backward(
    net: Weights, into: Weights, samples: Any, outputs: tuple[Any, Any], slopes: tuple[Any, Any]
) -> None:
    (hidden, units), (odds_slope, logit_slopes) = outputs, slopes
    unit_slopes = np.outer(odds_slope, net["score"]) * (units > 0)
    head_slopes, sum_slopes = (unit_slopes, logit_slopes), np.zeros_like(hidden)
    heads, gradients = (tuple(side[head] for head in _HEADS) for side in (net, into))
    price = _SPARSITY / len(samples)
    _kernels.spread_heads(hidden, heads, head_slopes, gradients, price, sum_slopes)
    _kernels.spread_inputs(samples, sum_slopes, into["input"])
    into["score"][:] = odds_slope @ units
    for name, slope in zip(
        ("input", "score", *_HEADS), (sum_slopes, odds_slope, *head_slopes), strict=True
    ):
        into[f"{name}_bias"][:] = slope.sum(0)
