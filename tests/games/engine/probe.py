"""Runs the compiled network along games. As a program, it prints a digest of the outputs."""

import hashlib

import numba
import numpy as np

from games.engine import _network, _ordering, _weights
from games.engine._board import MOVE_NAMES
from games.engine._root import replay
from games.engine._state import new_state, set_game
from games.rules import Position
from tests.games.engine.positions import random_game


@numba.njit(_nrt=False)
def _run(state, height):
    _network.activate(state, replay(state), height)
    _network.compute_logits(state, height >= 0)
    return _network.raw_score(state)


@numba.njit(_nrt=False)
def _rank(state, height):
    _ordering.rank_moves(state, replay(state), height)


def priorities(weights, moves):
    state = new_state(weights)
    set_game(state, Position(), moves)
    _rank(state, 0)
    order = state["order"][0]
    return {MOVE_NAMES[entry & 0xFF]: entry >> 8 for entry in order[order != _ordering._TAKEN]}


def random_weights():
    random = np.random.default_rng(1)
    return {
        name: random.integers(-150, 150, shape).astype(dtype)
        for name, (dtype, shape) in _weights.LAYERS.items()
    }


def outputs(weights):
    """Yield (side, input words, score, logits), updating from one position to the next."""
    state = new_state(weights)
    for seed in range(4):
        for moves, position in random_game(seed, plies=40):
            set_game(state, Position(), moves)
            score = _run(state, len(moves) % 5)
            yield int(position.turn), state["words"].copy(), score, state["logits"].copy()


def digest():
    results = [(score, logits.tolist()) for *_, score, logits in outputs(random_weights())]
    return hashlib.sha256(repr(results).encode()).hexdigest()


if __name__ == "__main__":
    print(digest(), "vpmaddwd" in _run.inspect_asm(_run.signatures[0]))
