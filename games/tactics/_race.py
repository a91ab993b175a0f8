"""When there is nothing left to find."""

from dataclasses import replace
from functools import cache

from games.analysis.routes import steps, walls_across
from games.rules import Position, Reason, Side

_SEALS = {Side.BLUE: Reason.SEALS_BLUE, Side.ORANGE: Reason.SEALS_ORANGE}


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
    return not _can_be_blocked(position, runner) and _walks_home_first(position, runner)


def _can_be_blocked(position: Position, runner: Side) -> bool:
    if not position.walls_left[position.turn]:
        return False
    # A wall that would seal in only its owner may become legal, once its owner has moved.
    lasting = {Reason.OVERLAPS, Reason.CROSSES, Reason.SEALS_BOTH, _SEALS[runner]}
    faults = position.illegal_walls()
    return any(
        faults.get(wall) not in lasting for wall in walls_across(position.shortest_route(runner))
    )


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
