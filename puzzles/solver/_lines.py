"""Reading solutions, lines and placements out of a finished search."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from operator import itemgetter

from puzzles.rules import SQUARES
from puzzles.solver._bits import squares_of
from puzzles.solver._board import Board
from puzzles.solver._budget import Meter
from puzzles.solver._kernel.layout import COUNT, PITCH, UNPLACED
from puzzles.solver._search import Edge, Node

BENCH = 1 << COUNT

# The kind and the player of each action: a solution with its squares left out.
Line = tuple[tuple[str, int], ...]
# A set of placements: the squares open to each attacker, with BENCH among them if he may sit out.
Box = tuple[int, ...]
# From a goal back to the start: each node, with the action that led to it.
_Path = list[tuple[Node, Edge]]


def _starts(node: Node, edge: Edge) -> Iterator[tuple[int, int]]:
    """The attackers whom this action placed, with their start squares."""
    pairs = zip(edge.parent.attackers, node.attackers, strict=True)
    for player, (before, after) in enumerate(pairs):
        if before == UNPLACED != after:
            yield player, edge.origin if edge.kind == "run" else after


def one_solution(
    board: Board, node: Node, choose: Callable[[list[Edge]], Edge] = itemgetter(0)
) -> tuple[dict[str, str], tuple[str, ...]]:
    """The attackers placed on the way to a goal, and the actions."""
    path = []
    while node.edges:
        path.append((node, choose(node.edges)))
        node = path[-1][1].parent
    return _solution(board, path)


def all_attempts(
    board: Board, goals: Sequence[Node], meter: Meter
) -> Iterator[tuple[dict[str, str], tuple[str, ...]]]:
    """Every way to a goal, with those who take no part on the bench and on each harmless square."""
    for goal in goals:
        spares = {
            card.name: (None, *(SQUARES[square] for square in squares_of(area & goal.free)))
            for card, area, at in zip(board.cards, board.areas, goal.attackers, strict=True)
            if at == UNPLACED
        }
        for path in _paths(goal):
            placement, actions = _solution(board, path)
            for squares in product(*spares.values()):
                meter.tick()
                fielded = {name: at for name, at in zip(spares, squares, strict=True) if at}
                if len(set(fielded.values())) == len(fielded):
                    yield placement | fielded, actions


def _paths(node: Node) -> Iterator[_Path]:
    if not node.edges:
        yield []
    for edge in node.edges:
        yield from ([(node, edge), *rest] for rest in _paths(edge.parent))


def _solution(board: Board, path: _Path) -> tuple[dict[str, str], tuple[str, ...]]:
    starts: dict[int, int] = {}
    actions = []
    for node, edge in path:
        starts.update(_starts(node, edge))
        name, square = board.cards[edge.player].name, SQUARES[node.attackers[edge.player]]
        words = {"step": square, "run": f"{name} {square}", "shoot": edge.target}
        actions.append(f"{edge.kind} {words.get(edge.kind, name)}")
    placement = {board.cards[player].name: SQUARES[starts[player]] for player in sorted(starts)}
    return placement, tuple(reversed(actions))


def all_lines(goals: Sequence[Node], meter: Meter) -> set[Line]:
    @cache
    def lines_to(node: Node) -> set[Line]:
        meter.tick()
        if not node.edges:
            return {()}
        return {(*line, (e.kind, e.player)) for e in node.edges for line in lines_to(e.parent)}

    return {line for goal in goals for line in lines_to(goal)}


def count_placements(board: Board, meter: Meter) -> int:
    """How many legal placements there are."""
    everyone = tuple(area | BENCH for area in board.areas)
    finishers = ["finisher" in card.badges for card in board.cards]
    total = _count_union([everyone], meter)
    if finishers[0]:
        return total
    without = tuple(
        BENCH if scores else mask for scores, mask in zip(finishers, everyone, strict=True)
    )
    return total - _count_union([without], meter)


def count_scoring_placements(board: Board, goals: Sequence[Node], meter: Meter) -> int:
    """How many placements allow one of the lines that end in `goals`."""
    layer: dict[Node, set[Box]] = {}
    for goal in goals:
        pairs = zip(board.areas, goal.attackers, strict=True)
        layer[goal] = {tuple(a & goal.free | BENCH if s == UNPLACED else BENCH for a, s in pairs)}
    for _ in range(goals[0].moves):
        earlier: dict[Node, set[Box]] = {}
        for node, boxes in layer.items():
            for edge in node.edges:
                meter.tick()
                starts = {player: 1 << square for player, square in _starts(node, edge)}
                fixed = (tuple(starts.get(p, mask) for p, mask in enumerate(b)) for b in boxes)
                earlier.setdefault(edge.parent, set()).update(fixed if starts else boxes)
        layer = earlier
    return _count_union([box for boxes in layer.values() for box in boxes], meter)


def _count_union(boxes: list[Box], meter: Meter) -> int:
    """The placements that lie in some box and put no two attackers on one square."""

    @cache
    def count(rest: frozenset[Box]) -> int:
        meter.tick()
        if len(next(iter(rest))) == 1:
            return _first_squares(rest).bit_count()
        total = 0
        for bit, alike in _distinct_choices(rest):
            keep = ~(bit & PITCH)
            tails = (tuple(mask & keep for mask in box[1:]) for box in rest if box[0] & bit)
            total += alike * count(frozenset(tails))
        return total

    return count(frozenset(boxes))


def _first_squares(boxes: frozenset[Box]) -> int:
    union = 0
    for box in boxes:
        union |= box[0]
    return union


def _distinct_choices(boxes: frozenset[Box]) -> list[tuple[int, int]]:
    """One square, as a bit, from each group that no box tells apart, and the size of the group."""
    first = _first_squares(boxes)
    groups = [first & PITCH, first & BENCH]
    for mask in {mask for box in boxes for mask in box}:
        groups = [part for group in groups for part in (group & mask, group & ~mask) if part]
    return [(group & -group, group.bit_count()) for group in groups]
