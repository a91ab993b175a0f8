"""All the memory of one searcher, as one record, so that compiled code passes a single pointer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.engine._board import MOVE_CODES, packed
from games.engine._delays import DELAYS, TRIALS
from games.engine._features import INPUTS, WORDS
from games.engine._simd import aligned_zeros
from games.engine._traits import OUTPUTS, TRAITS
from games.engine._weights import HIDDEN, VALUE_UNITS, Weights, paired
from games.rules import MAX_PLIES, Position

State = Any

MAX_DEPTH = 64
MAX_HEIGHT = 96
ORDER_SLOTS = 144
_FRAMES = 2 * MAX_HEIGHT + 4
TABLE_BUCKETS = 1 << 20
CORRECTION_BITS = 14
# For a limit on nodes or on nanoseconds.
UNLIMITED = 1 << 60
# In 64ths of a logit.
VARIETY = 32

# Depths are in sixteenths of a ply, logits in 64ths, and margins are scores.
DEFAULT_SETTINGS = {
    "logit_reduction": 12,
    "rank_reduction": 7,
    "prune_slack": 13,
    "pv_discount": 18,
    "futility_base": 91,
    "futility_per_ply": 42,
    "null_reduction": 40,
    "history_weight": 30,
    "reply_weight": 31,
    "depth_growth": 3,
    "deficit_reduction": 8,
    "unarmed_discount": 5,
    "step_discount": 5,
    "base_reduction": -6,
    "no_move_reduction": 6,
    "contempt": 100,
    "aspiration": 51,
    "null_margin": 72,
    "table_trust": 6,
    "razor_base": 287,
    "razor_per_ply": 135,
    "favourite_extension": 9,
    "wall_correction": 9,
    "route_correction": 3,
    # These set the pace, in hundredths: see `_pace.py`.
    "pace": 50,
    "pace_decided": 6,
    "pace_settled": 15,
    "pace_change": 110,
    "pace_drop": 100,
    "pace_overrun": 500,
    # These are for a game in which Master is far behind: see `_gamble` in `_root.py`.
    "gamble_below": -600,
    "gamble_score": -200,
    "gamble_nodes": 5000,
}

_NETWORK = [
    ("input", "i2", (INPUTS, HIDDEN)),
    ("input_bias", "i2", (HIDDEN,)),
    ("value", "i2", (HIDDEN // 2, 2 * VALUE_UNITS)),
    ("value_bias", "i4", (VALUE_UNITS,)),
    ("policy", "i2", (HIDDEN // 2, 2 * OUTPUTS)),
    ("policy_bias", "i4", (OUTPUTS,)),
    ("score", "i4", (VALUE_UNITS,)),
    ("score_bias", "i4", (16,)),
]
_ARRAYS = [
    # The first layer's sums at each height and for each side, and the inputs that they stand for.
    ("sums", "i2", (_FRAMES, HIDDEN)),
    ("delays", "i1", (_FRAMES, DELAYS)),
    ("active", "i4", (HIDDEN // 2,)),
    ("units", "i4", (VALUE_UNITS,)),
    ("logits", "i4", (OUTPUTS,)),
    ("order", "i4", (MAX_HEIGHT, ORDER_SLOTS)),
    ("table", "i8", (TABLE_BUCKETS, 4)),
    ("trials", "i2", (TRIALS,)),
    ("results", "i1", (TRIALS + 32,)),
    ("history", "i2", (2, 256)),
    ("replies", "i2", (2, 256, 256)),
    ("errors", "i2", (2, 1 << CORRECTION_BITS)),
    ("summed", "i8", (_FRAMES, WORDS)),
    ("summed_key", "i8", (_FRAMES,)),
    ("words", "i8", (WORDS,)),
    ("changed", "i8", (WORDS,)),
    ("traits", "i8", (2, TRAITS)),
    ("tried", "u1", (MAX_HEIGHT, ORDER_SLOTS)),
    # The moves of the game and then of the line being searched, and the key before each move.
    ("line", "i8", (MAX_PLIES + MAX_HEIGHT + 1,)),
    ("keys", "i8", (MAX_PLIES + MAX_HEIGHT + 1,)),
    # Added to each root move's score, in self-play alone, and to its logit.
    ("score_noise", "i8", (256,)),
    ("logit_noise", "i4", (256,)),
    # The root's moves that are left out, and the nodes that each of the others has taken.
    ("excluded", "u1", (256,)),
    ("effort", "i8", (256,)),
    ("race", "i2", (2, 81, 81)),
    ("race_moves", "i8", (81, 81)),
    ("race_maze", "i8", (4,)),
    ("pv", "i8", (MAX_HEIGHT,)),
    ("start", "i8", (7,)),
]
_NUMBERS = (
    *("game_length", "table_mask", "age", "depth_limit", "node_limit", "deadline", "stopped"),
    *("nodes", "depth", "best_move", "best_score", "pv_length", "activated", "first_recalled"),
    *("plies_left", "excluded_count", "paced", "sporting", "node_budget", "time_budget"),
    *DEFAULT_SETTINGS,
)
_LAYOUT = np.dtype([*_NETWORK, *_ARRAYS, *((name, "i8") for name in _NUMBERS)], align=True)


def new_state(weights: Weights) -> State:
    state = aligned_zeros(1, _LAYOUT)[0]
    for name, layer in weights.items():
        state[name] = paired(layer) if name in ("value", "policy") else layer
    state["sums"] = weights["input_bias"]
    for name, value in DEFAULT_SETTINGS.items():
        state[name] = value
    state["table_mask"], state["depth_limit"] = TABLE_BUCKETS - 1, MAX_DEPTH
    set_game(state, Position(), [])
    return state


def set_game(state: State, start: Position, moves: Sequence[str]) -> None:
    """Compiled code checks no bounds, so this takes only what the rules have passed."""
    state["start"] = packed(start)
    state["line"][: len(moves)] = [MOVE_CODES[move] for move in moves]
    state["game_length"], state["stopped"] = len(moves), 0
    state["plies_left"] = MAX_PLIES - start.ply - len(moves)


def forget(state: State, buckets: int = TABLE_BUCKETS) -> None:
    """Drop all that earlier searches found, and use a table of this size (a power of two)."""
    state["table"][:buckets] = 0
    state["table_mask"] = buckets - 1
    state["history"] = state["replies"] = state["errors"] = state["age"] = 0


def vary(state: State, random: np.random.Generator, amount: int = VARIETY) -> None:
    """Shake the root's move order, and so the depth that each move gets.

    The search then takes another course, but still plays the move that it scores highest.
    """
    state["logit_noise"] = random.integers(0, amount + 1, 256)


def exclude(state: State, moves: Sequence[str]) -> None:
    """Leave these moves out at the root, until the next call. Some legal move must remain."""
    state["excluded"], state["excluded_count"] = 0, len(moves)
    state["excluded"][[MOVE_CODES[move] for move in moves]] = 1
