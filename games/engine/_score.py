"""The scale of scores. A score is for the side to move."""

from games.engine._jit import inlined

# A score of LOGIT means odds of e to 1 on a win.
LOGIT = 200
# No estimate is larger than this.
MAX_ESTIMATE = 6000
# WIN - n is a proven win within n plies, and every score from PROVEN up is of that kind.
WIN = 30000
PROVEN = 20000
INFINITE = 31000
UNKNOWN = 32000


@inlined
def is_proven(score: int) -> bool:
    return abs(score) >= PROVEN


@inlined
def delayed(score: int, plies: int) -> int:
    """The same result, seen from some plies earlier."""
    if score >= PROVEN:
        return score - plies
    return score + plies if score <= -PROVEN else score
