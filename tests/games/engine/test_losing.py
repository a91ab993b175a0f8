from dataclasses import replace

from games.rules import Position
from tests.games.engine.positions import any_position


def distance(position, side):
    return len(position.shortest_route(side))


def test_with_no_walls_in_a_lost_game_it_takes_the_shortest_way_home(master):
    lost = []
    for seed in range(200):
        start = any_position(seed)
        side, hands = start.turn, list(start.walls_left)
        hands[side] = 0
        start = replace(start, walls_left=tuple(hands))
        result = master.search([], start=start, nodes=2000)
        if result.score <= -1000:
            left = {move: distance(start.play(move), side) for move in start.pawn_moves()}
            assert left[result.move] == min(left.values()), start.fen
            lost.append(hands[side.other] > 0)
    assert min(lost.count(True), lost.count(False)) >= 15


def test_it_holds_out_when_that_reaches_the_draw_by_length(master):
    held = 0
    for seed in range(80):
        start = replace(any_position(seed), walls_left=(0, 0))
        defence = master.appraise([], start=start, nodes=1)
        if (defence.proven_plies or 0) < -2:
            late = replace(start, ply=1002 + defence.proven_plies)
            assert master.search([], start=late, nodes=1).move == defence.move
            held += master.search([], start=start, nodes=1).move != defence.move
    assert held


def test_in_a_lost_game_it_still_stops_a_win_in_one(master):
    start = Position.from_fen("/ / a1 e2 / 1 0 / 1")
    result = master.search([], start=start, nodes=50_000)
    assert result.proven_plies < 0
    assert result.move in ("d1h", "e1h")


def test_its_traps_beat_a_hasty_opponent_more_often_than_the_longest_defence(master):
    def wins(start, choose):
        moves, position = [], start
        while not position.is_over and len(moves) < 80:
            if position.turn is start.turn:
                moves.append(choose(moves, start=start, nodes=10_000).move)
            else:
                moves.append(master.search(moves, start=start, nodes=1).move)
            position = position.play(moves[-1])
        return position.winner is start.turn

    starts = [
        start
        for start in map(any_position, range(600))
        if start.walls_left[start.turn]
        and (master.appraise([], start=start, nodes=10_000).proven_plies or 0) < -4
    ]
    assert sum(wins(s, master.search) for s in starts) > sum(
        wins(s, master.appraise) for s in starts
    )
