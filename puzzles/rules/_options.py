"""What a screen shows of a state, so that the browser need know no rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from puzzles.rules._errors import Rejected
from puzzles.rules._model import Puzzle
from puzzles.rules._pitch import TARGETS, neighbours, ray
from puzzles.rules._play import play
from puzzles.rules._state import Action, Outcome, State, Status, is_empty


@dataclass(frozen=True)
class Ray:
    """The squares in range one way. `cut` is the first with a player on it, who is `cut_by`."""

    direction: str
    squares: tuple[str, ...]
    cut: str | None = None
    cut_by: str | None = None


def pass_rays(puzzle: Puzzle, state: State, attacker: int) -> tuple[Ray, ...]:
    """Where an attacker could pass from where he stands; nowhere from the bench."""
    start = state.attackers[attacker]
    rays = []
    for direction, reach in puzzle.attackers[attacker].passes:
        if start and (squares := ray(start, direction)[:reach]):
            cut = next((square for square in squares if not is_empty(puzzle, state, square)), None)
            side = "teammate" if cut in state.attackers else "opponent"
            rays.append(Ray(direction, squares, cut, side if cut else None))
    return tuple(rays)


def run_squares(puzzle: Puzzle, state: State, attacker: int) -> tuple[str, ...]:
    """Where an attacker may run now."""
    start = state.attackers[attacker]
    if not start or attacker == state.holder or state.stepped or state.status != Status.PLAYING:
        return ()
    paths = (ray(start, way)[:reach] for way, reach in puzzle.attackers[attacker].runs)
    return tuple(
        square for path in paths for square in takewhile(lambda s: is_empty(puzzle, state, s), path)
    )


def step_squares(puzzle: Puzzle, state: State) -> tuple[str, ...]:
    """Where the holder may step now."""
    badges = puzzle.attackers[state.holder].badges
    if "step" not in badges or state.stepped or state.status != Status.PLAYING:
        return ()
    return tuple(square for square in neighbours(state.ball) if is_empty(puzzle, state, square))


def _candidates(puzzle: Puzzle, state: State) -> Iterator[Action]:
    holder = puzzle.attackers[state.holder]
    in_range = {square for way, reach in holder.passes for square in ray(state.ball, way)[:reach]}
    for index, card in enumerate(puzzle.attackers):
        if state.attackers[index] in in_range:
            yield Action("pass", card.name)
            if "high_pass" in holder.badges:
                yield Action("high", card.name)
        yield from (Action("run", card.name, to) for to in run_squares(puzzle, state, index))
    yield from (Action("step", to=square) for square in step_squares(puzzle, state))
    if "finisher" in holder.badges:
        yield from (Action("shoot", to=target) for target in TARGETS)


def outcomes(puzzle: Puzzle, state: State) -> Iterator[Outcome]:
    """The outcome of every action that would be accepted, losing ones included."""
    for action in _candidates(puzzle, state):
        try:
            yield play(puzzle, state, action)
        except Rejected:
            continue


def accepted_actions(puzzle: Puzzle, state: State) -> tuple[Action, ...]:
    return tuple(outcome.action for outcome in outcomes(puzzle, state))


def is_stuck(puzzle: Puzzle, state: State) -> bool:
    """Whether the attempt is not over, and yet every action would be rejected."""
    return state.status is Status.PLAYING and next(outcomes(puzzle, state), None) is None
