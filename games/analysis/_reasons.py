"""Why a marked move was bad, in facts that can be counted on the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from games.analysis.routes import added, gain, is_wall, steps, threats
from games.rules import Position, Side

# It outweighs any number of steps.
_DECISIVE = 100


class Cause(StrEnum):
    MISSED_GOAL = auto()
    ALLOWED_GOAL = auto()
    ALLOWED_WALL = auto()
    ALLOWED_JUMP = auto()
    ANSWERING_WALL = auto()
    ANSWERING_WALLS = auto()
    ANSWERING_SHIELD = auto()
    IDLE_WALL = auto()
    IDLE_LAST_WALL = auto()
    OWN_ROUTE = auto()
    LAST_WALL = auto()
    NEEDLESS_WALL = auto()
    MISSED_WALL = auto()
    MISSED_SHIELD = auto()
    MISSED_STEP = auto()
    DETOUR = auto()
    RACE = auto()


@dataclass(frozen=True)
class Reason:
    """`steps` and `walls` are the numbers of its sentence, in the order in which it says them."""

    cause: Cause
    moves: tuple[str, ...] = ()
    steps: tuple[int, ...] = ()
    walls: tuple[int, ...] = ()
    # Roughly the steps that it cost.
    weight: float = field(default=0, compare=False)


# A good defensive wall may add nothing too, so these say too little by themselves.
_NEED_A_SECOND = {Cause.IDLE_WALL, Cause.IDLE_LAST_WALL}


def reasons_for(
    before: Position, played: str, better: str, refutation: Sequence[str]
) -> list[Reason]:
    """The weightiest thing that is true of the move. At worst, that is how the race stands."""
    after, instead = before.play(played), before.play(better)
    mover, rival = before.turn, before.turn.other
    race = Reason(
        Cause.RACE,
        steps=(steps(after, mover), steps(after, rival)),
        walls=(after.walls_left[mover], after.walls_left[rival]),
    )
    found = [
        race,
        *_of_the_reply(after, instead, refutation),
        *(_of_a_wall if is_wall(played) else _of_a_step)(before, played, better),
        *_of_the_better_move(before, played, better),
    ]
    found.sort(key=lambda reason: -reason.weight)
    return found[: 2 if found[0].cause in _NEED_A_SECOND else 1]


def _of_the_reply(after: Position, instead: Position, line: Sequence[str]) -> Iterator[Reason]:
    """A reply was "allowed" only if it does less, or is illegal, after the better move."""
    if not line:
        return
    reply, rival, mover = line[0], after.turn, after.turn.other
    was_legal = reply in instead.legal_moves()
    if not is_wall(reply):
        saved = -added(after, reply, rival)
        if after.play(reply).winner is rival and not _can_win(instead):
            yield Reason(Cause.ALLOWED_GOAL, (reply,), weight=_DECISIVE)
        elif saved > 1 and not was_legal:
            yield Reason(Cause.ALLOWED_JUMP, (reply,), (saved,), weight=saved)
        return
    cost, answered = added(after, reply, mover), after.play(reply)
    avoidable = cost - (added(instead, reply, mover) if was_legal else 0)
    if avoidable > 0:
        yield Reason(Cause.ALLOWED_WALL, (reply,), (cost,), weight=avoidable + 0.5)
    elif cost:
        yield Reason(Cause.ANSWERING_WALL, (reply,), (cost,), weight=cost / 4)
    second = line[2] if len(line) > 2 and is_wall(line[2]) else None
    if second and (more := added(answered.play(line[1]), second, mover)):
        total = cost + more
        yield Reason(Cause.ANSWERING_WALLS, (reply, second), (total,), weight=total / 2)
    yield from _of_a_shield(Cause.ANSWERING_SHIELD, reply, rival, after, answered)


def _of_a_wall(before: Position, wall: str, better: str) -> Iterator[Reason]:
    mover, rival = before.turn, before.turn.other
    own, theirs = added(before, wall, mover), added(before, wall, rival)
    is_last, rivals_walls = before.walls_left[mover] == 1, before.walls_left[rival]
    if own and own >= theirs:
        yield Reason(Cause.OWN_ROUTE, steps=(own, theirs), weight=2 + own - theirs)
    elif not theirs:
        yield Reason(Cause.IDLE_LAST_WALL if is_last else Cause.IDLE_WALL, weight=1.75 + is_last)
    elif is_last and rivals_walls and not is_wall(better):
        yield Reason(Cause.LAST_WALL, steps=(theirs,), walls=(rivals_walls,), weight=1.5)
    elif not is_wall(better) and gain(before, better) >= theirs:
        yield Reason(Cause.NEEDLESS_WALL, (better,), (theirs,), weight=1)


def _of_a_step(before: Position, square: str, better: str) -> Iterator[Reason]:
    now, best = (steps(before.play(move), before.turn) for move in (square, better))
    if best < now and not is_wall(better):
        yield Reason(Cause.DETOUR, (better,), (now, best), weight=now - best)


def _of_the_better_move(before: Position, played: str, better: str) -> Iterator[Reason]:
    mover, instead = before.turn, before.play(better)
    if instead.winner is mover:
        yield Reason(Cause.MISSED_GOAL, (better,), weight=2 * _DECISIVE)
    if not is_wall(better):
        if is_wall(played) and (nearer := gain(before, better)) > 0:
            yield Reason(Cause.MISSED_STEP, (better,), (nearer,), weight=0.5)
        return
    if (missed := added(before, better, mover.other)) > added(before, played, mover.other):
        weight = max(gain(before, better) - gain(before, played), 0.25)
        yield Reason(Cause.MISSED_WALL, (better,), (missed,), weight=weight)
    yield from _of_a_shield(Cause.MISSED_SHIELD, better, mover, before.play(played), instead)


def _of_a_shield(
    cause: Cause, wall: str, side: Side, without: Position, with_it: Position
) -> Iterator[Reason]:
    exposed, shielded = _threat(without, side), _threat(with_it, side)
    if exposed > shielded + 1:
        yield Reason(cause, (wall,), (exposed, shielded), weight=(exposed - shielded) / 2)


def _threat(position: Position, side: Side) -> int:
    """The most that one wall of the other side's could add to this side's route."""
    return max(threats(position, side).values(), default=0)


def _can_win(position: Position) -> bool:
    return any(position.play(move).winner is not None for move in position.pawn_moves())
