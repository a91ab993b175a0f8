"""The move on which a game turned."""

from collections.abc import Sequence

# The chance, in percent, from which a side is in control.
_CONTROL = 65


def turning_point(chances: Sequence[int], marked: Sequence[int]) -> int | None:
    """From Blue's chance in each position and the plies, counted from 1, of the marked moves.

    It is the costliest mistake that helped the final leader since it was last behind; with none,
    the move from which it stayed in control. A game that ends level turned on its worst mistake.
    """
    lead = list(chances) if chances[-1] >= 50 else [100 - chance for chance in chances]

    def gain(ply: int) -> int:
        return lead[ply] - lead[ply - 1]

    if lead[-1] < _CONTROL:
        return max(marked, key=lambda ply: abs(gain(ply)), default=None)
    behind = max((ply for ply, chance in enumerate(lead) if chance < 50), default=0)
    if gifts := [ply for ply in marked if ply > behind and gain(ply) > 0]:
        return max(gifts, key=gain)
    return max((ply + 1 for ply, chance in enumerate(lead) if chance < _CONTROL), default=None)
