"""The exact search: A* over positions whose players are placed only when they first matter."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles.solver._bits import LANE_MASK, PITCH, spread, squares_of
from puzzles.solver._board import GROUND, NEVER, STEPPED, UNPLACED, Board, Position
from puzzles.solver._budget import Meter
from puzzles.solver._moves import Mover, replaced
from puzzles.solver._relaxed import Relaxation

# Bounded questions can raise the bound of a dead end for ever. This far beyond the first
# estimate they are asked without a bound, which settles them.
_PATIENCE = 4
_KINDS = ("pass", "high", "step")


class Edge(NamedTuple):
    """An action that leaves `parent`. A runner starts on `origin`; a shot aims at `target`."""

    parent: "Node"
    kind: str
    player: int
    origin: int = UNPLACED
    target: str = ""


@dataclass(eq=False, slots=True)
class Node:
    """Stands for every real state with the unplaced attackers benched or on `free` squares.

    A node with a `runner` stands for all his runs at once. One question to the relaxation usually
    shows that none of them helps, and then they are never listed.
    """

    position: Position
    free: int
    moves: int
    edges: list[Edge] = field(default_factory=list)
    runner: int | None = None
    superseded: bool = False


class Search:
    """With `every_line`, keeps all the optimal ways to each node; without, stops at one goal."""

    def __init__(self, board: Board, meter: Meter, *, every_line: bool) -> None:
        self._board = board
        self._meter = meter
        self._every_line = every_line
        self._mover = Mover(board, relaxed=False)
        self._relaxation = Relaxation(board, meter)
        self._nodes: defaultdict[Position, list[Node]] = defaultdict(list)
        self._queue: defaultdict[int, list[Node]] = defaultdict(list)

    def goals(self, limit: int = NEVER) -> list[Node]:
        """The ends of the shortest lines; none if no goal is possible within `limit` moves."""
        estimate = self._relaxation.distance(self._board.root, limit)
        self._add(self._board.root, PITCH, 0, None, estimate)
        goals: list[Node] = []
        while self._queue and not goals and (total := min(self._queue)) <= limit:
            bucket = self._queue[total]
            horizon = total if total <= estimate + _PATIENCE else NEVER
            while bucket and (self._every_line or not goals):
                goals += self._visit(bucket.pop(), total, horizon)
            del self._queue[total]
        return goals

    def _visit(self, node: Node, total: int, horizon: int) -> list[Node]:
        if node.superseded:
            return []
        self._meter.tick()
        left = self._relaxation.distance(node.position, horizon - node.moves)
        if node.moves + left > total:
            if left < NEVER:
                self._queue[node.moves + left].append(node)
            return []
        if node.runner is not None:
            for edge, after, free in self._runs(node.edges[0].parent, node.runner):
                self._add(after, free, node.moves, edge, total)
            return []
        if shots := self._mover.goals(node.position):
            edges = ((Edge(node, "shoot", node.position[0], target=t), lane) for t, lane in shots)
            return [Node(node.position, node.free & ~lane, total, [edge]) for edge, lane in edges]
        # The queue is last in, first out: moves of the ball are tried before runs.
        self._queue[total] += self._runners(node)
        for _, after, free in self._mover.ball_moves(node.position, node.free):
            self._add(after, free, node.moves + 1, Edge(node, _KINDS[after[1]], after[0]), total)
        return []

    def _runners(self, node: Node) -> Iterator[Node]:
        holder, ball, attackers, defenders, used = node.position
        for player, square in enumerate(attackers):
            if player == holder or ball == STEPPED or not self._board.cards[player].runs:
                continue
            if ends := spread(self._board.origins(player, square), self._board.runs[player]):
                after = (holder, GROUND, replaced(attackers, player, ~ends), defenders, used)
                yield Node(after, node.free, node.moves + 1, [Edge(node, "run", player)], player)

    def _runs(self, node: Node, player: int) -> Iterator[tuple[Edge, Position, int]]:
        holder, _, attackers, defenders, used = node.position
        occupied, square = self._mover.occupied(node.position), attackers[player]
        origins = self._board.areas[player] & node.free if square == UNPLACED else 1 << square
        for origin in squares_of(origins):
            edge = Edge(node, "run", player, origin)
            for end in squares_of(self._board.runs[player][origin]):
                path = LANE_MASK[origin][end] | 1 << end
                if not path & occupied:
                    after = (holder, GROUND, replaced(attackers, player, end), defenders, used)
                    yield edge, after, node.free & ~path & ~(1 << origin)

    def _add(
        self, position: Position, free: int, moves: int, edge: Edge | None, floor: int
    ) -> None:
        left = self._relaxation.known_bound(position)
        if left >= NEVER or floor >= NEVER:
            return
        free &= self._mover.team(position[2]).floating_squares
        twins = self._nodes[position]
        for twin in twins:
            if twin.moves > moves:
                twin.superseded |= not twin.free & ~free
            elif not free & ~twin.free and (twin.moves < moves or not self._every_line):
                return  # The twin covers every real state of this node, and no later.
            elif twin.free == free and edge:
                twin.edges.append(edge)
                return
        twins.append(Node(position, free, moves, [edge] if edge else []))
        self._queue[max(floor, moves + left)].append(twins[-1])
