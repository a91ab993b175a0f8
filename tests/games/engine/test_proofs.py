"""What Master calls proven is checked against plain minimax on the rules."""

import random
from dataclasses import replace
from functools import cache

from tests.games.engine.positions import random_game


def advance(position, move):
    """Keeps only the parity of the ply, so that repeated positions are equal."""
    after = position.play(move)
    return replace(after, ply=after.ply % 2)


@cache
def wins_within(position, plies):
    if position.is_over or plies < 1:
        return False
    # A wall cannot win by itself, so the last ply needs only pawn moves.
    moves = position.pawn_moves()
    if plies > 1 and position.walls_left[position.turn]:
        moves = [*moves, *(move for move in position.legal_moves() if len(move) == 3)]
    return any(loses_within(advance(position, move), plies - 1) for move in moves)


@cache
def loses_within(position, plies):
    if position.is_over or plies < 2:
        return position.is_over
    armed = position.walls_left[position.turn]
    moves = position.legal_moves() if armed else position.pawn_moves()
    return all(wins_within(advance(position, move), plies - 1) for move in moves)


def assert_exact(position, result):
    """The length is the true one, and the move keeps it: the quickest win or longest defence."""
    plies, after = abs(result.proven_plies), advance(position, result.move)
    ends, follows = (wins_within, loses_within)[:: 1 if result.proven_plies > 0 else -1]
    assert ends(position, plies)
    assert follows(after, plies - 1)
    assert not ends(position, plies - 2)
    assert plies < 3 or not follows(after, plies - 3)


def test_races_with_no_walls_are_played_exactly(master):
    outcomes = []
    for seed in range(12):
        races = [pair for pair in random_game(seed, 0.8, 40) if pair[1].walls_left == (0, 0)]
        for moves, position in races[::5]:
            result = master.appraise(moves, nodes=1)
            assert_exact(position, result)
            outcomes.append(result.proven_plies > 0)
    assert min(outcomes.count(True), outcomes.count(False)) >= 10


def test_short_proofs_with_walls_in_hand_are_exact(master):
    lengths = []
    for seed in range(25):
        for moves, position in list(random_game(seed, wall_rate=0.35))[-6:]:
            result = master.appraise(moves, nodes=20_000)
            if any(position.walls_left) and 1 < abs(result.proven_plies or 0) <= 4:
                assert_exact(position, result)
                lengths.append(result.proven_plies)
    assert {-4, -2, 3} <= set(lengths)


def test_long_proofs_hold_against_any_defence_with_a_table_full_of_other_games(master):
    chance, proofs = random.Random(1), 0
    for seed in range(10):
        moves, position = list(random_game(seed, plies=10))[-1]
        winner = last_ply = None
        while not position.is_over:
            result = master.search(moves, movetime_ms=2)
            if result.proven_plies and winner is None:
                winner = position.turn if result.proven_plies > 0 else position.turn.other
                last_ply, proofs = position.ply + abs(result.proven_plies), proofs + 1
            strays = winner is position.turn.other and chance.random() < 0.3
            moves.append(chance.choice(position.legal_moves()) if strays else result.move)
            position = position.play(moves[-1])
        assert position.winner is winner
        assert winner is None or position.ply <= last_ply
    assert proofs >= 8


def test_a_proof_ends_the_search_long_before_its_limit(master):
    moves = []
    while (result := master.search(moves, nodes=2000)).proven_plies is None:
        moves.append(result.move)
    again = master.search(moves, nodes=10**12)
    assert again.proven_plies * result.proven_plies > 0
    assert again.nodes < 100_000
