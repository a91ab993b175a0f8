"""A first guess at a tactic's rating, from what a person has to see."""

from collections.abc import Sequence

from games.analysis.routes import is_wall, wall_gains
from games.rules import Position
from games.tactics._ideas import COMMON_IDEAS, Idea
from games.tactics._race import onward_steps

_BASE, _FOLLOW_UP, _DEEPER_IDEA = 700, 200, 220
# Up to this rating, a tactic is one move long: a wall that gains as much in the race as any other.
EASY = 900


def first_rating(position: Position, solution: Sequence[str], themes: Sequence[Idea]) -> int:
    rating = _BASE + _hiddenness(position, solution[0]) + _FOLLOW_UP * (len(solution) > 1)
    rating += _DEEPER_IDEA * (not COMMON_IDEAS.issuperset(themes))
    rating += 60 * min(position.walls_left[position.turn.other], 3)
    # Long routes are harder to count.
    rating += 8 * min(len(position.shortest_route(position.turn.other)), 15)
    for ply in range(2, len(solution), 2):
        later = Position.after(solution[:ply], position)
        is_step = solution[ply] in onward_steps(later)
        rating += 25 if is_step else 100 + _hiddenness(later, solution[ply]) // 3
    return round(rating, -1)


def _hiddenness(position: Position, move: str) -> int:
    """A beginner looks for the wall that gains most in the race, and last at a step away."""
    if not is_wall(move):
        return 450
    gains = wall_gains(position)
    if (gain := gains.get(move, 0)) <= 0:
        return 400
    better = sum(other > gain for other in gains.values())
    equal = sum(other == gain for other in gains.values()) - 1
    return 300 + 30 * min(better, 6) if better else 60 * min(equal, 4)
