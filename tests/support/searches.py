"""A search that follows a script, so that a review's tests hold for any network."""

from bisect import bisect_left
from types import SimpleNamespace

from games.analysis.chances import win_chance
from games.rules import Position


def score_for(chance):
    return bisect_left(range(-6000, 6000), chance, key=win_chance) - 6000


class Scripted:
    """`script` maps a line to (the mover's chance or a proof's plies, the best move).

    A function of the nodes may stand for the pair. Any other line is level, with a pawn move best.
    """

    def __init__(self, script=None):
        self.script, self.calls, self.starts = script or {}, [], []

    def __call__(self, moves, *, nodes, start=None):
        self.starts.append(start)
        self.calls.append((" ".join(moves), nodes))
        entry = self.script.get(" ".join(moves), (0.5, None))
        value, move = entry(nodes) if callable(entry) else entry
        is_proof = isinstance(value, int)
        move = move or Position.after(moves, start).pawn_moves()[0]
        return SimpleNamespace(
            move=move,
            pv=(move,),
            score=0 if is_proof else score_for(value),
            proven_plies=value if is_proof else None,
            nodes=nodes,
        )

    appraise = __call__

    def best_lines(self, moves, count, *, nodes, start=None):
        """The scripted move, and after it pawn moves that look no worse."""
        best = self(moves, nodes=nodes, start=start)
        others = [move for move in Position.after(moves, start).pawn_moves() if move != best.move]
        lines = [SimpleNamespace(**vars(best) | {"move": it, "pv": (it,)}) for it in others]
        return [best, *lines][:count]
