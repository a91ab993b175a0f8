"""How much of its limit a search needs: little for a settled move, and all for a close call."""

import math

from games.engine._jit import inlined
from games.engine._score import LOGIT
from games.engine._state import State


@inlined
def needed_share(s: State, changes: float, drop: int) -> float:
    """No pass begins after this share of the limit.

    `changes` counts how often the best move has changed lately, and `drop` is how far the score
    has lately fallen.
    """
    # A better move is worth most where the chances are even.
    evenness = 1 / math.cosh(min(abs(s.best_score), 10 * LOGIT) / (2 * LOGIT)) ** 2
    stake = s.pace_decided / 100 + (1 - s.pace_decided / 100) * evenness
    # A move is settled when the others are quickly refuted.
    doubt = s.pace_settled / 100 + 1.5 * (1 - s.effort[s.best_move] / max(s.nodes, 1))
    unrest = 1 + s.pace_change / 100 * changes + s.pace_drop * min(max(drop, 0), 100) / 10_000
    share: float = s.pace / 100 * stake * doubt * unrest
    return share
