"""Shortest routes, and what a move does to them. A route ignores the other pawn."""

from itertools import pairwise

from games.rules import Position, Side


def steps(position: Position, side: Side) -> int:
    return len(position.shortest_route(side)) - 1


def added(position: Position, move: str, side: Side) -> int:
    """How much longer a legal move makes that side's route. A step forward adds -1."""
    return steps(position.play(move), side) - steps(position, side)


def gain(position: Position, move: str) -> int:
    """The steps that a legal move gains in the race, for the side that plays it."""
    return added(position, move, position.turn.other) - added(position, move, position.turn)


def wall_effects(position: Position) -> dict[str, tuple[int, int]]:
    """What each legal wall adds to Blue's route and to Orange's, if it adds to either."""
    # A wall that leaves one shortest route open adds nothing to it.
    across = {wall for side in Side for wall in _walls_across(position.shortest_route(side))}
    now, effects = [steps(position, side) for side in Side], {}
    for wall in sorted(across.intersection(position.legal_moves())):
        after = position.play(wall)
        effects[wall] = steps(after, Side.BLUE) - now[0], steps(after, Side.ORANGE) - now[1]
    return {wall: effect for wall, effect in effects.items() if any(effect)}


def _walls_across(route: list[str]) -> list[str]:
    """Some of these are off the board."""
    walls = []
    for here, there in pairwise(route):
        file, rank = min(here[0], there[0]), min(here[1], there[1])
        if here[0] == there[0]:
            walls += [f"{file}{rank}h", f"{chr(ord(file) - 1)}{rank}h"]
        else:
            walls += [f"{file}{rank}v", f"{file}{int(rank) - 1}v"]
    return walls
