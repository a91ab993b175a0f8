import pytest

from games.rules import Position
from tests.games.engine.positions import MIDDLEGAME, any_position


def test_lines_are_different_legal_and_in_order_from_any_position(master):
    for seed in range(60):
        start = any_position(seed)
        lines = master.best_lines([], 4, start=start, nodes=2000)
        assert len({line.move for line in lines}) == len(lines) == min(4, len(start.legal_moves()))
        assert [line.score for line in lines] == sorted((x.score for x in lines), reverse=True)
        for line in lines:
            assert line.pv[0] == line.move
            Position.after(line.pv, start)


@pytest.mark.parametrize("limit", [{"nodes": 1}, {"movetime_ms": 1}])
def test_every_move_gets_a_line_however_small_the_limit(master, limit):
    lines = master.best_lines(MIDDLEGAME, 500, **limit)
    assert sorted(line.move for line in lines) == Position.after(MIDDLEGAME).legal_moves()


def test_the_lines_share_a_node_limit_and_repeat(master):
    first, second = (master.best_lines(MIDDLEGAME, 3, nodes=9000) for _ in range(2))
    assert [(x.pv, x.score, x.nodes) for x in first] == [(x.pv, x.score, 9000) for x in second]


def test_each_line_has_its_own_proof(master):
    start = Position.from_fen("/ / a8 i2 / 0 0 / 1")
    lines = master.best_lines([], 3, start=start, nodes=1000)
    assert (lines[0].move, [line.proven_plies for line in lines]) == ("a9", [1, -2, -2])


def test_two_winning_steps_are_both_found(master):
    start = Position.from_fen("/ / e8 e9 / 3 3 / 1")
    lines = master.best_lines([], 2, start=start, nodes=2)
    assert {(line.move, line.proven_plies) for line in lines} == {("d9", 1), ("f9", 1)}


def test_the_lesser_lines_leave_nothing_false_in_the_table(master):
    # Only two walls stop Orange. With those left out, the position looks lost.
    start = Position.from_fen("/ / a7 e2 / 5 0 / 1")
    lines = master.best_lines([], 3, start=start, movetime_ms=30)
    assert [line.score > 0 for line in lines] == [True, True, False]
    earlier = Position.from_fen("/ / a7 e3 / 5 0 / 2")
    assert master.search([], start=earlier, movetime_ms=30).score < 0


def test_no_lines_is_an_error(master):
    with pytest.raises(ValueError, match="at least 1"):
        master.best_lines([], 0)
