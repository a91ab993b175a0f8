"""What a winning move does, in facts that can be counted on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum, auto
from itertools import accumulate

from games.analysis.routes import added, is_wall, steps, threats
from games.rules import Position
from games.tactics._race import SEALING


class Idea(StrEnum):
    """The one that says most comes first."""

    BACK_DOOR = auto()
    PROTECT = auto()
    WAITING = auto()
    LONG_WAY = auto()
    LENGTHEN = auto()
    JUMP_PARITY = auto()
    LAST_WALL = auto()


COMMON_IDEAS = frozenset({Idea.LENGTHEN, Idea.LAST_WALL})


def ideas_of(
    position: Position, line: Sequence[str], natural: Sequence[Sequence[str]] = ()
) -> list[Idea]:
    """The ideas of the first move of a winning `line`, which has both sides' moves.

    `natural` is how the game goes after each of the moves that look right and are not.
    """
    found = set((_of_a_wall if is_wall(line[0]) else _of_a_step)(position, line))
    if any(_won_by_a_jump(position, each) for each in (line, *natural)):
        found.add(Idea.JUMP_PARITY)
    return [idea for idea in Idea if idea in found]


def _of_a_wall(position: Position, line: Sequence[str]) -> Iterator[Idea]:
    side, after = position.turn, position.play(line[0])
    if added(position, line[0], side.other) > 0 or _prepares_a_wall(position, line):
        yield Idea.LENGTHEN
    before, now = threats(position, side), threats(after, side)
    if (worst := max(before.values(), default=0)) > max(now.values(), default=0):
        faults = after.illegal_walls()
        for wall in (wall for wall, cost in before.items() if cost == worst):
            # With its other route closed, a wall across this one would seal the pawn in.
            sealing = faults.get(wall) in SEALING[side]
            yield Idea.BACK_DOOR if sealing else Idea.PROTECT
    if position.walls_left[side] == 1:
        yield Idea.LAST_WALL


def _prepares_a_wall(position: Position, line: Sequence[str]) -> bool:
    """Whether the side's next wall adds more to the rival's route than it would have alone."""
    positions = list(accumulate(line, Position.play, initial=position))
    ply = next((ply for ply in range(2, len(line), 2) if is_wall(line[ply])), None)
    if ply is None:
        return False
    then, first, rival = positions[ply], positions[1], position.turn.other
    alone = replace(
        then,
        horizontal=then.horizontal ^ first.horizontal ^ position.horizontal,
        vertical=then.vertical ^ first.vertical ^ position.vertical,
    )
    return added(then, line[ply], rival) > added(alone, line[ply], rival)


def _of_a_step(position: Position, line: Sequence[str]) -> Iterator[Idea]:
    side = position.turn
    if added(position, line[0], side) < 0:
        return
    # A pawn that waits goes on to use the route that it had. One that goes round never does.
    walked = [move for move in line[2::2] if not is_wall(move)]
    here, *route = position.shortest_route(side)
    returns = not {here, *route[:2]}.isdisjoint(walked)
    if threats(position, side):
        yield Idea.WAITING if returns else Idea.LONG_WAY
    elif returns or any(position.walls_left):
        yield Idea.WAITING
    if not any(position.walls_left):
        # Only the other pawn can be a reason not to run.
        yield Idea.JUMP_PARITY


def _won_by_a_jump(position: Position, line: Sequence[str]) -> bool:
    """Whether the line is won by the one move that the winner gained in a jump."""
    positions = list(accumulate(line, Position.play, initial=position))
    winner = positions[-1].winner
    if winner is None or steps(positions[-1], winner.other) > 1:
        return False
    return any(
        before.turn is winner and added(before, move, winner) < -1
        for before, move in zip(positions, line, strict=False)
    )
