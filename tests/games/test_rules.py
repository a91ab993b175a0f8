import json
from pathlib import Path

import pytest

from games.rules import MAX_PLIES, IllegalMove, MalformedMove, Position, Reason, Side, parse_move

VECTORS = Path(__file__).parents[1] / "vectors" / "quoridor-legal.jsonl"


def after(moves):
    return Position.after(moves.split())


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(m), depth - 1) for m in moves)


def test_agrees_with_every_vector():
    vectors = [json.loads(line) for line in VECTORS.read_text().splitlines()]
    assert len(vectors) == 400
    for vector in vectors:
        position = Position.after(vector["moves"])
        winner = None if position.winner is None else position.winner.name.lower()
        assert (position.legal_moves(), winner) == (vector["legal"], vector["winner"])


@pytest.mark.parametrize(("depth", "count"), [(1, 131), (2, 16_677)])
def test_perft(depth, count):
    assert perft(Position(), depth) == count


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "e1", Reason.OCCUPIED),
        ("", "e3", Reason.UNREACHABLE),
        ("", "d2", Reason.UNREACHABLE),
        ("e1h a8h", "e2", Reason.BLOCKED),
        ("e2 e8 e3 e7 e4 e6 e5", "e5", Reason.OCCUPIED),
        ("e2 e8 e3 e7 e4 e6 e5", "d5", Reason.UNREACHABLE),
        ("e2 e8 e3 e7 e4 e6 e5 a1h e4h", "e4", Reason.BLOCKED),
        ("e3h", "e3h", Reason.OVERLAPS),
        ("e3h", "f3h", Reason.OVERLAPS),
        ("e3v", "e2v", Reason.OVERLAPS),
        ("e3h", "e3v", Reason.CROSSES),
        ("d1v f1v", "e2h", Reason.SEALS_BLUE),
        ("d8v f8v", "e7h", Reason.SEALS_ORANGE),
        ("a4h c4h e4h g4h h5v", "h6h", Reason.SEALS_BOTH),
        (
            "a1h e8 a2h e9 a3h e8 a4h e9 a5h e8 a6h e9 a7h e8 a8h e9 c1h e8 c2h e9",
            "g1h",
            "no_walls",
        ),
        ("e2 d9 e3 c9 e4 b9 e5 a9 e6 a8 e7 a7 e8 a6 e9", "a5", Reason.GAME_OVER),
    ],
)
def test_an_illegal_move_names_its_rule(moves, move, reason):
    position = after(moves)
    with pytest.raises(IllegalMove) as caught:
        position.play(move)
    assert caught.value.reason == reason
    assert caught.value.reason.sentence in str(caught.value)
    if len(move) == 3:
        assert position.illegal_walls()[move] == reason


@pytest.mark.parametrize(
    "text", ["", "e", "e0", "j1", "e10", "i1h", "a9v", "e3x", "he3h", "e\u0662"]
)
def test_a_malformed_move_is_not_an_illegal_one(text):
    with pytest.raises(MalformedMove):
        Position().play(text)


@pytest.mark.parametrize(
    ("text", "move"), [(" E2 ", "e2"), ("h3", "h3"), ("hh3", "h3h"), ("VD5", "d5v"), ("h3v", "h3v")]
)
def test_spellings(text, move):
    assert parse_move(text) == move


def test_a_wall_may_pass_between_two_that_meet_end_to_end():
    assert "d4v" in after("c4h e4h").legal_moves()


def test_a_jump_goes_sideways_only_when_the_way_behind_is_closed():
    facing = "e2 e8 e3 e7 e4 e6 e5"
    assert after(facing).pawn_moves() == ["d6", "e4", "e7", "f6"]
    assert after(f"{facing} a1h e4h").pawn_moves() == ["d5", "d6", "e7", "f5", "f6"]


def test_repetition_goes_on_until_the_ply_limit_draws():
    shuffle = ["d1", "d9", "e1", "e9"] * (MAX_PLIES // 4)
    assert not Position.after(shuffle[:-1]).is_over
    drawn = Position.after(shuffle)
    assert (drawn.is_over, drawn.winner, drawn.legal_moves()) == (True, None, [])


def test_reaching_the_far_row_on_the_last_ply_wins():
    assert Position(pawns=(40, 9), ply=MAX_PLIES - 1).play("a1").winner is Side.ORANGE
