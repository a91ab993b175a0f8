"""Moves of the ball among teammates whose squares are not all decided.

A *floating* attacker is given a square only when it matters: he receives the ball, or he stands
where a defender wants to go. `free` holds the squares on which one may still turn out to be; a
square leaves it as soon as any move relies on its being empty.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.rules import Shift
from puzzles.solver._bits import (
    LANE_MASK,
    NEIGHBOURS,
    PITCH,
    SIZE,
    Squares,
    from_row_of,
    mask_of,
    probes,
    squares_of,
)
from puzzles.solver._board import GROUND, HIGH, NEVER, STEPPED, UNPLACED, Board, Position

_MOST_TEAMS = 50_000

# The runs that it took, the position that it leads to, and the squares still free.
Successor = tuple[int, Position, int]
# Partway through a pass: attackers, defenders, occupied squares, free squares, the attackers who
# have been pinned to a square as bits, and the runs that pinning them took.
_World = tuple[Squares, Squares, int, int, int, int]


class _Presence(NamedTuple):
    """The squares on which one attacker may turn up, with the runs that each takes."""

    player: int
    squares: int
    costs: dict[int, int]
    floats: bool
    runs_to_score: int


class Team(NamedTuple):
    """What follows from the attackers' squares alone."""

    members: list[_Presence]
    solid: int
    floating_squares: int
    runs_to_score: int


def replaced(squares: Squares, index: int, square: int) -> Squares:
    return (*squares[:index], square, *squares[index + 1 :])


class Mover:
    """Generates passes, steps and shots that do not lose.

    Without `relaxed`, only unplaced attackers float, within their start areas. With it, runners
    float too: each can turn up wherever he could have run to, at the price of those runs.
    """

    def __init__(self, board: Board, *, relaxed: bool) -> None:
        self.board = board
        self.cut_short = False
        self._relaxed = relaxed
        self._teams: dict[Squares, Team] = {}
        self._presences: dict[tuple[int, int], _Presence] = {}

    def team(self, attackers: Squares) -> Team:
        return self._teams.get(attackers) or self._new_team(attackers)

    def _new_team(self, attackers: Squares) -> Team:
        members = [self._presences.get(key) or self._presence(*key) for key in enumerate(attackers)]
        solid, floating, fewest = 0, 0, NEVER
        for _, squares, _, floats, runs in members:
            if floats:
                floating |= squares
            else:
                solid |= squares
            if runs < fewest:
                fewest = runs
        if len(self._teams) >= _MOST_TEAMS:
            self._teams.clear()
        team = self._teams[attackers] = Team(members, solid, floating, fewest)
        return team

    def _presence(self, player: int, square: int) -> _Presence:
        board = self.board
        roams = self._relaxed and bool(board.cards[player].runs)
        squares, costs = board.travel(player, square)
        if not roams:
            squares = board.origins(player, square)
        floats, runs = roams or square == UNPLACED, board.runs_to_score(player, square)
        found = self._presences[player, square] = _Presence(player, squares, costs, floats, runs)
        return found

    def bound(self, position: Position) -> int:
        """A quick lower bound on the moves to a goal."""
        holder, ball, attackers, _, _ = position
        needed = self.board.needed[holder][ball][attackers[holder]]
        return needed + self.team(attackers).runs_to_score

    def occupied(self, position: Position) -> int:
        holder, _, attackers, defenders, _ = position
        own = self.team(attackers).solid | 1 << attackers[holder]
        return own | self.board.keeper | mask_of(defenders)

    def goals(self, position: Position) -> list[tuple[str, int]]:
        """The targets that the holder scores on, each with the lane that must be empty."""
        holder, ball, attackers, _, _ = position
        if self.board.needed[holder][ball][attackers[holder]] != 1:
            return []
        occupied = self.occupied(position)
        shots = self.board.shots[holder][attackers[holder]]
        return [(target, lane) for target, lane in shots if not lane & occupied]

    def ball_moves(self, position: Position, free: int, limit: int = NEVER) -> list[Successor]:
        """Steps and passes. Sets `cut_short` if it omits one that cannot score within `limit`."""
        holder, ball, attackers, defenders, used = position
        occupied = self.occupied(position)
        found = self._passes(position, occupied, free & ~occupied, limit)
        if ball != STEPPED and self.board.steps[holder]:
            for end in squares_of(NEIGHBOURS[attackers[holder]] & ~occupied):
                after = (holder, STEPPED, replaced(attackers, holder, end), defenders, used)
                found.append((0, after, free & ~(1 << end)))
        return found

    def _passes(self, position: Position, occupied: int, free: int, limit: int) -> list[Successor]:
        holder, ball, attackers, defenders, _ = position
        board, start, team = self.board, attackers[holder], self.team(attackers)
        onside = from_row_of(min(defenders)) if defenders else PITCH
        ways = [(GROUND, board.ground[holder][start] & onside)]
        if ball != STEPPED and board.air[holder][start]:
            ways.append((HIGH, board.air[holder][start] & onside))
        found: list[Successor] = []
        for receiver, mask, costs, floats, _ in team.members:
            if receiver == holder:
                continue
            for flight, ends in ways if board.takes_high[receiver] else ways[:1]:
                needed = board.needed[receiver][flight]
                for end in squares_of(ends & mask & free if floats else ends & mask):
                    lane = LANE_MASK[start][end] if flight == GROUND else 0
                    if needed[end] == NEVER or lane & team.solid:
                        continue
                    if costs[end] + needed[end] >= limit:
                        self.cut_short = True
                        continue
                    placed = replaced(attackers, receiver, end)
                    pinned, left = 1 << holder | 1 << receiver, free & ~lane & ~(1 << end)
                    world = (placed, defenders, occupied | 1 << end, left, pinned, costs[end])
                    found += self._answers(position, team, receiver, flight, world, lane)
        return found

    def _answers(
        self, position: Position, team: Team, receiver: int, flight: int, first: _World, lane: int
    ) -> list[Successor]:
        """Every way in which the defenders' reactions let a pass arrive."""
        holder, _, attackers, defenders, used = position
        start, end = attackers[holder], first[0][receiver]
        worlds = [first]
        for defender, reactions in self.board.triggers(holder, start, receiver, end, flight):
            for used_bit, then in reactions:
                if not used & used_bit:
                    used |= used_bit
                    if not (tried := probes(then, defenders[defender], start, end)):
                        break
                    walk = _slide if isinstance(then, Shift) else _jump
                    worlds = [new for old in worlds for new in walk(old, team, defender, tried)]
                    break
        return [
            (runs, (receiver, flight, placed, moved, used), free)
            for placed, moved, occupied, free, _, runs in worlds
            if not occupied & lane and (not moved or min(moved) // SIZE <= end // SIZE)
        ]


def _slide(world: _World, team: Team, defender: int, path: Squares) -> Iterator[_World]:
    """The defender goes along `path` until he meets a player."""
    for square in path:
        if world[2] >> square & 1:
            break
        yield from _blocked(world, team, square)
        world = _moved(world, defender, square)
    yield world


def _jump(world: _World, team: Team, defender: int, choices: Squares) -> Iterator[_World]:
    """The defender goes to the first empty square of `choices`."""
    for index, square in enumerate(choices):
        if not world[2] >> square & 1:
            for blocked in _blocked(world, team, square):
                yield from _jump(blocked, team, defender, choices[index + 1 :])
            yield _moved(world, defender, square)
            return
    yield world


def _blocked(world: _World, team: Team, square: int) -> list[_World]:
    """The worlds in which a floating attacker turns out to stand on `square`."""
    attackers, defenders, occupied, free, pinned, runs = world
    bit = 1 << square
    if not bit & free & team.floating_squares:
        return []
    occupied, free = occupied | bit, free ^ bit
    return [
        (
            replaced(attackers, p, square),
            defenders,
            occupied,
            free,
            pinned | 1 << p,
            runs + cost[square],
        )
        for p, mask, cost, floats, _ in team.members
        if mask & bit and floats and not pinned >> p & 1
    ]


def _moved(world: _World, defender: int, square: int) -> _World:
    attackers, defenders, occupied, free, pinned, runs = world
    occupied ^= 1 << defenders[defender] | 1 << square
    moved = replaced(defenders, defender, square)
    return attackers, moved, occupied, free & ~(1 << square), pinned, runs
