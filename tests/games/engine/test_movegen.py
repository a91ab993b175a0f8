import json
from pathlib import Path

import pytest

from tests.games.engine.positions import random_game, shuffled_to

VECTORS = Path(__file__).parents[2] / "vectors" / "quoridor-legal.jsonl"


def test_agrees_with_every_vector(master):
    vectors = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    assert len(vectors) == 400
    for vector in vectors:
        assert master.legal_moves(vector["moves"]) == vector["legal"]


@pytest.mark.parametrize("wall_rate", [0.1, 0.4, 0.9])
def test_agrees_with_the_rules_in_random_games(master, wall_rate):
    for seed in range(8):
        for moves, position in random_game(seed, wall_rate, plies=50):
            legal = position.legal_moves()
            assert master.legal_moves(moves) == legal, moves
            assert master.perft(moves, 1) == len(legal), moves


def test_counts_two_plies_as_the_rules_do_among_many_walls(master):
    for seed in range(4):
        moves, position = list(random_game(seed, wall_rate=0.7, plies=24))[-1]
        expected = sum(len(position.play(move).legal_moves()) for move in position.legal_moves())
        assert master.perft(moves, 2) == expected


def test_perft(master):
    counts = [master.perft([], depth) for depth in range(5)]
    assert counts == [1, 131, 16_677, 2_062_264, 247_569_030]


def test_a_game_drawn_by_length_has_no_moves(master):
    moves = shuffled_to(1000, [])
    assert master.legal_moves(moves) == []
    assert (master.perft(moves[:-1], 1), master.perft(moves[:-1], 2)) == (131, 0)
