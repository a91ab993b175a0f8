"""When there is nothing left to find."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from games.analysis.routes import steps, walls_across
from games.rules import Position, Reason, Side, square_name
from games.rules._maze import DOWN, LEFT, RIGHT, UP, Maze

_STEPS = (UP, DOWN, LEFT, RIGHT)
# The reasons against a wall that would seal in each side.
SEALING = {
    Side.BLUE: {Reason.SEALS_BLUE, Reason.SEALS_BOTH},
    Side.ORANGE: {Reason.SEALS_ORANGE, Reason.SEALS_BOTH},
}


def onward_steps(position: Position) -> list[str]:
    """The pawn moves that bring the side to move nearer its goal."""
    side, now = position.turn, steps(position, position.turn)
    return [move for move in position.pawn_moves() if steps(position.play(move), side) < now]


def is_plain_race(position: Position) -> bool:
    """Whether the side that has just moved wins by walking home, with nothing to think about.

    No wall can be put across its route, and it is first home whatever the other pawn does.
    """
    runner = position.turn.other
    if position.is_over:
        return position.winner is runner
    if position.walls_left[position.turn]:
        return not _can_be_blocked(position, runner) and _is_out_of_reach(position, runner)
    return _walks_home_first(position, runner)


def _can_be_blocked(position: Position, runner: Side) -> bool:
    # A wall that would seal in only its owner may become legal, once its owner has moved.
    lasting = {Reason.OVERLAPS, Reason.CROSSES, *SEALING[runner]}
    faults = position.illegal_walls()
    return any(
        faults.get(wall) not in lasting for wall in walls_across(position.shortest_route(runner))
    )


def _is_out_of_reach(position: Position, runner: Side) -> bool:
    """Whether the runner is home before the other pawn can win, or get in its way.

    A wall anywhere is as good as a pass, so a rival who has one could choose who jumps.
    """
    route = position.shortest_route(runner)
    if len(route) > steps(position, runner.other):
        return False
    maze, reach = Maze.of(position.horizontal, position.vertical), {position.pawns[runner.other]}
    for here, there in pairwise(route):
        reach |= {at + step for at in reach for step in _STEPS if maze.is_open(at, step)}
        if not {here, there}.isdisjoint(map(square_name, reach)):
            return False
    return True


def _walks_home_first(position: Position, runner: Side) -> bool:
    def at(pawns: tuple[int, int], turn: Side) -> Position:
        return replace(position, pawns=pawns, ply=0, first=turn)

    @cache
    def distance(square: int) -> int:
        return steps(at((square, square), runner), runner)

    @cache
    def wins_after_any_reply(pawns: tuple[int, int]) -> bool:
        now = at(pawns, runner.other)
        return now.is_over or all(wins_by_any_step(now.play(m).pawns) for m in now.pawn_moves())

    @cache
    def wins_by_any_step(pawns: tuple[int, int]) -> bool:
        now = at(pawns, runner)
        options = [now.play(move).pawns for move in now.pawn_moves()]
        nearest = min((distance(option[runner]) for option in options), default=None)
        if nearest is None or nearest >= distance(pawns[runner]):
            return False
        return all(wins_after_any_reply(o) for o in options if distance(o[runner]) == nearest)

    return wins_after_any_reply(position.pawns)
