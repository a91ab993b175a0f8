"""Shortest routes, and what a move does to them. A route ignores the other pawn."""

from dataclasses import replace
from itertools import pairwise

from games.rules import Position, Side


def is_wall(move: str) -> bool:
    return len(move) == 3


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
    across = {wall for side in Side for wall in walls_across(position.shortest_route(side))}
    now, effects = [steps(position, side) for side in Side], {}
    for wall in sorted(across.intersection(position.legal_moves())):
        after = position.play(wall)
        effects[wall] = steps(after, Side.BLUE) - now[0], steps(after, Side.ORANGE) - now[1]
    return {wall: effect for wall, effect in effects.items() if any(effect)}


def wall_gains(position: Position) -> dict[str, int]:
    """The `gain` of each wall that adds to either route."""
    side = position.turn
    return {wall: adds[side.other] - adds[side] for wall, adds in wall_effects(position).items()}


def threats(position: Position, side: Side) -> dict[str, int]:
    """What each wall of the other side's could add to this side's route, whoever is to move."""
    theirs = replace(position, ply=0, first=side.other)
    return {wall: effect[side] for wall, effect in wall_effects(theirs).items() if effect[side]}


def walls_across(route: list[str]) -> list[str]:
    """The walls that would cut a route, legal or not."""
    walls = []
    for here, there in pairwise(route):
        file, rank = min(here[0], there[0]), min(here[1], there[1])
        if here[0] == there[0]:
            walls += [f"{file}{rank}h", f"{chr(ord(file) - 1)}{rank}h"]
        else:
            walls += [f"{file}{rank}v", f"{file}{int(rank) - 1}v"]
    return [wall for wall in walls if "a" <= wall[0] <= "h" and "1" <= wall[1] <= "8"]
