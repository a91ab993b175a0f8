import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from games.engine._state import DEFAULT_SETTINGS, MAX_DEPTH
from games.rules import IllegalMove, MalformedMove, Position, Side
from games.training._players import Limit, Variant, read_weights
from tests.games.engine.positions import MIDDLEGAME, random_game, shuffled_to

HOUR_MS = 3_600_000
BLUE_ON_E8 = ["e2", "d9", "e3", "c9", "e4", "b9", "e5", "a9", "e6", "b9", "e7", "a9", "e8", "b9"]


def untimed(result):
    return replace(result, elapsed_ms=0)


def test_gives_a_legal_move_and_line_however_small_the_limit(master):
    for seed in range(3):
        for moves, position in random_game(seed):
            for limit in ({"nodes": 1}, {"nodes": 300}, {"movetime_ms": 1}):
                result = master.search(moves, **limit)
                assert result.move in position.legal_moves()
                assert result.pv[0] == result.move
                assert Position.after([*moves, *result.pv]).ply == len(moves) + len(result.pv)


def test_a_node_limit_gives_the_same_result_whatever_came_before(master):
    first = master.search(MIDDLEGAME, nodes=20_000)
    master.search(MIDDLEGAME, movetime_ms=20)
    assert untimed(master.search(MIDDLEGAME, nodes=20_000)) == untimed(first)
    assert first.nodes == 20_000


def test_timed_searches_choose_differently_among_near_equal_moves(master):
    # A fixed depth and an empty table leave deliberate variety as the only source of difference.
    def game():
        moves = []
        master.new_game()
        while len(moves) < 30 and not Position.after(moves).is_over:
            moves.append(master.search(moves, movetime_ms=HOUR_MS).move)
        return tuple(moves)

    master._state["depth_limit"], master._random = 7, np.random.default_rng(1)
    try:
        assert len({game() for _ in range(6)}) >= 4
    finally:
        master._state["depth_limit"] = MAX_DEPTH


def test_variety_never_gives_up_any_score(master):
    # At depth 1 with no pruning every move is scored, whatever the order.
    lines = [moves for moves, _position in random_game(1)][:20]
    master._state["depth_limit"], master._random = 1, np.random.default_rng(1)
    exact = {"prune_slack": 10_000, "wall_correction": 0, "route_correction": 0}
    exact |= {"favourite_extension": 0}
    for name, value in exact.items():
        master._state[name] = value
    try:
        for moves in lines:
            best = master.search(moves, nodes=10_000).score
            assert {master.search(moves, movetime_ms=HOUR_MS).score for _ in range(3)} == {best}
    finally:
        master._state["depth_limit"] = MAX_DEPTH
        for name in exact:
            master._state[name] = DEFAULT_SETTINGS[name]


def test_a_paced_search_stays_within_its_limit_and_spends_it_on_close_games(master):
    def spent(moves):
        player = Variant(read_weights("shipped"), {"paced": 1}, Limit("nodes", 50_000))
        player.choose(moves)
        return player.spent

    games = [moves for seed in range(4) for moves, _position in random_game(seed, plies=16)]
    scores = [abs(master.appraise(moves, nodes=2000).score) for moves in games]
    close = [spent(moves) for moves, score in zip(games, scores, strict=True) if score < 150]
    decided = [spent(moves) for moves, score in zip(games, scores, strict=True) if score > 700]
    assert max(close + decided) <= 50_000
    assert 2 * np.mean(decided) < np.mean(close) < 35_000


def test_long_passes_are_cut_short_in_a_decided_game(master):
    def spent(**settings):
        player = Variant(read_weights("shipped"), {"paced": 1, **settings}, Limit("nodes", 200_000))
        for moves in decided:
            player.new_game()
            player.choose(moves)
        return player.spent

    games = [moves for seed in range(4) for moves, _position in random_game(seed, plies=40)]
    decided = [moves for moves in games if abs(master.appraise(moves, nodes=2000).score) > 1500]
    assert spent() < 0.8 * spent(pace_overrun=10**6)


def test_takes_a_win_in_one_without_searching(master):
    result = master.search(BLUE_ON_E8, movetime_ms=HOUR_MS)
    assert (result.move, result.proven_plies, result.nodes) == ("e9", 1, 0)


def test_stops_a_win_in_one(master):
    result = master.search(BLUE_ON_E8[:-1], nodes=2000)
    assert result.move in ("d8h", "e8h")


def test_answers_a_forced_move_at_once(master):
    forced = [
        (moves, position.pawn_moves())
        for seed in range(40)
        for moves, position in random_game(seed, wall_rate=0.4)
        if position.walls_left[position.turn] == 0 < position.walls_left[position.turn.other]
        and len(position.pawn_moves()) == 1
    ]
    assert forced
    for moves, (only_move,) in forced:
        result = master.search(moves, movetime_ms=HOUR_MS)
        assert result.move == only_move
        assert result.nodes < 100


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("opening", [[], ["e2", "e8", "e3", "e7", "e4", "e6"]])
def test_beats_an_opponent_who_only_shuffles(master, side, opening):
    moves, position = list(opening), Position.after(opening)
    while not position.is_over and len(moves) < 60:
        if position.turn is side:
            move = master.search(moves, nodes=3000).move
        else:
            rank = str(position.pawns[position.turn] // 9 + 1)
            move = min(position.pawn_moves(), key=lambda to: (to[1] != rank, to[0] not in "de", to))
        moves.append(move)
        position = position.play(move)
    assert position.winner is side


def test_claims_no_win_that_the_draw_by_length_would_prevent(master):
    ending = BLUE_ON_E8
    assert master.search(shuffled_to(998, ending), nodes=100).proven_plies == 1
    walls = [f"{file}{rank}h" for rank in (1, 2, 3, 4, 5) for file in "acfh"]
    race = [*walls, *ending[:-4], "e7", "a9"]
    assert master.search(race, nodes=100).proven_plies == 3
    late = master.search([*shuffled_to(996, race), "d7", "b9"], nodes=100)
    assert (late.proven_plies, late.score, len(late.pv)) == (None, 0, 2)


def test_stop_ends_one_search_and_leaves_another_thread_alone(master):
    other = type(master)()
    expected = untimed(other.search(MIDDLEGAME, nodes=50_000))
    done = threading.Event()
    with ThreadPoolExecutor(2) as pool:
        endless = pool.submit(master.search, MIDDLEGAME, movetime_ms=HOUR_MS)
        endless.add_done_callback(lambda _: done.set())
        bounded = pool.submit(other.search, MIDDLEGAME, nodes=50_000)
        while not done.wait(0.01):
            master.stop()
    assert endless.result().move in Position.after(MIDDLEGAME).legal_moves()
    assert untimed(bounded.result()) == expected
    assert untimed(master.search(MIDDLEGAME, nodes=50_000)) == expected


@pytest.mark.parametrize(
    ("moves", "limits", "error", "text"),
    [
        (["e3"], {}, IllegalMove, "cannot reach"),
        (["z9"], {}, MalformedMove, "such as e2"),
        ([*BLUE_ON_E8, "e9"], {}, ValueError, "already over"),
        (shuffled_to(1000, []), {}, ValueError, "already over"),
        ([], {"nodes": 0}, ValueError, "at least 1"),
        ([], {"movetime_ms": -5}, ValueError, "at least 1"),
    ],
)
def test_refuses_what_it_cannot_search(master, moves, limits, error, text):
    with pytest.raises(error, match=text):
        master.search(moves, **limits)
