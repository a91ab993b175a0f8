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


def test_it_walks_home_when_its_walls_can_do_nothing(master):
    # Orange is two steps from home, down a lane that no wall may close.
    start = Position.from_fen("a3 / a2 / e4 a3 / 3 0 / 1")
    result = master.search([], start=start, nodes=50_000)
    assert (result.move, result.proven_plies) == ("e5", -4)


def test_it_does_not_lose_with_a_wall_in_hand_that_could_have_stopped_the_last_step(master):
    lost = 0
    for start in map(any_position, range(700)):
        side = start.turn
        if start.walls_left[side] and (
            master.appraise([], start=start, nodes=3000).score < -20_000
        ):
            moves, lost = [], lost + 1
            while not Position.after(moves, start).is_over:
                moves.append(master.search(moves, start=start, nodes=20_000).move)
            last = Position.after(moves[:-2], start)
            assert all(can_win(last.play(move)) for move in last.legal_moves()), start.fen
    assert lost >= 5


def can_win(position):
    return any(position.play(step).is_over for step in position.pawn_moves())
