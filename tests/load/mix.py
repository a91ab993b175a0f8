"""Who is on the site in the load run. docs/running/performance.md says the same in words."""

import random
from functools import cache
from typing import NamedTuple

from games.rules import Position


class Kind(NamedTuple):
    accounts: int  # of the two players
    time_control: str
    rated: bool = False
    # The second player turns to another tab after each move, and so is sent notices.
    looks_away: bool = False


# Each 100 sockets are these rooms, spectators and pages. A page has the site socket if its visitor
# has a player, and a room's page has the room's socket too.
SOCKETS = 100
ROOMS = [
    *4 * [Kind(2, "5+3", rated=True), Kind(2, "10+5", rated=True)],
    *3 * [Kind(1, "10+5"), Kind(0, "5+3")],
    *4 * [Kind(0, "")],
    Kind(1, "3d", looks_away=True),
    Kind(2, "15+10", looks_away=True),
]
SPECTATORS = 2 * ["account", "guest", "visitor", "visitor"]
OTHER_PAGES = 4 * ["account", "guest"]

MOVES_A_MESSAGE = 20
SECONDS_ON_A_PAGE = 60
RACES = 50


@cache
def race(seed):
    """A whole game of 30 to 80 moves, in which both run for the far row and place their walls."""
    rng = random.Random(seed)
    while True:
        position, moves = Position(), []
        while not position.is_over:
            moves.append(_choose(position, rng))
            position = position.play(moves[-1])
        if 30 <= len(moves) <= 80:
            return moves


def _choose(position, rng):
    def steps_left(move, side):
        return len(position.play(move).shortest_route(side))

    side = position.turn
    if rng.random() < 0.4 and (walls := [it for it in position.legal_moves() if len(it) == 3]):
        return max(rng.choices(walls, k=8), key=lambda wall: steps_left(wall, side.other))
    return min(position.pawn_moves(), key=lambda square: steps_left(square, side))
