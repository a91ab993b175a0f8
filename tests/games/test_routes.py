import random
from itertools import pairwise

from games.rules import Position, Side, square_name

SQUARES = {square_name(square): square for square in range(81)}


def test_a_route_is_open_all_the_way_and_none_is_shorter():
    dice = random.Random(1)
    for _ in range(15):
        position = Position()
        while position.ply < 30 and not position.is_over:
            position = position.play(dice.choice(position.legal_moves()))
        for side in Side:
            route = [SQUARES[name] for name in position.shortest_route(side)]
            goal, is_open = (8, 0)[side], position._maze.is_open
            assert (route[0], route[-1] // 9) == (position.pawns[side], goal)
            assert all(
                to - at in (9, -9, 1, -1) and is_open(at, to - at) for at, to in pairwise(route)
            )
            reached = {route[0]}
            for _step in route[2:]:
                reached |= {
                    at + way for at in reached for way in (9, -9, 1, -1) if is_open(at, way)
                }
            assert all(at // 9 != goal for at in reached)
