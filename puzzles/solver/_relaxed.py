"""A tight lower bound: the distance to goal in an easier game that has no runs to branch on.

The defenders react as in the real game. A runner pays for his runs at the moment he is needed
somewhere, and is otherwise in nobody's way. Every real line is a line here too, and no dearer.
"""

from collections import defaultdict

from puzzles.solver._bits import PITCH
from puzzles.solver._board import NEVER, Board, Position
from puzzles.solver._budget import Meter
from puzzles.solver._moves import Mover


class Relaxation:
    """A* that remembers what it proves, since the exact search asks many like questions."""

    def __init__(self, board: Board, meter: Meter) -> None:
        self._mover = Mover(board, relaxed=True)
        self._meter = meter
        self._at_least: dict[Position, int] = {}
        self._exactly: set[Position] = set()

    def known_bound(self, position: Position) -> int:
        return self._at_least.get(position) or self._mover.bound(position)

    def distance(self, root: Position, limit: int = NEVER) -> int:
        """The distance if it is within `limit`; else a lower bound beyond it, or NEVER."""
        bound = self.known_bound(root)
        if bound > limit or bound >= NEVER or root in self._exactly:
            return min(bound, NEVER)
        reached: dict[Position, tuple[int, Position | None]] = {root: (0, None)}
        expanded: list[Position] = []
        total, last = self._search(root, limit, reached, expanded)
        for position in expanded:
            left = total - reached[position][0] if total < NEVER else NEVER
            self._at_least[position] = max(left, self.known_bound(position))
        while last is not None:
            self._exactly.add(last)
            last = reached[last][1]
        return total

    def _search(
        self,
        root: Position,
        limit: int,
        reached: dict[Position, tuple[int, Position | None]],
        expanded: list[Position],
    ) -> tuple[int, Position | None]:
        mover = self._mover
        mover.cut_short = False
        queue: defaultdict[int, list[tuple[int, Position]]] = defaultdict(list)
        queue[self.known_bound(root)].append((0, root))
        while queue and (total := min(queue)) <= limit:
            bucket = queue[total]
            while bucket:
                spent, position = bucket.pop()
                if reached[position][0] < spent:
                    continue
                expanded.append(position)
                if position in self._exactly or mover.goals(position):
                    return total, position
                self._meter.tick()
                for runs, after, _ in mover.ball_moves(position, PITCH, limit - spent):
                    cost = spent + runs + 1
                    if (old := reached.get(after)) and old[0] <= cost:
                        continue
                    if (left := self.known_bound(after)) < NEVER:
                        reached[after] = (cost, position)
                        queue[max(total, cost + left)].append((cost, after))
            del queue[total]
        return (limit + 1 if mover.cut_short else min(queue, default=NEVER)), None
