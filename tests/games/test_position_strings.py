"""Reading and writing a position, and the positions that cannot be."""

from dataclasses import replace
from random import Random

import pytest

from games.rules import IllegalMove, Position, PositionError, Side
from tests.support.records import SET_FEN, SET_MOVES

START = Position.from_fen(SET_FEN)


def test_a_string_gives_the_walls_the_pawns_the_hands_and_the_turn():
    assert START.walls == ["c3h", "f6h", "d5v"]
    assert (START.pawns, START.walls_left) == ((31, 58), (8, 9))
    assert (START.turn, START.ply, START.fen) == (Side.ORANGE, 0, SET_FEN)


def test_the_usual_start_has_two_empty_lists():
    assert Position().fen == "/ / e1 e9 / 10 10 / 1"
    assert Position.from_fen(Position().fen) == Position()


def test_moves_are_counted_from_the_set_position():
    after = Position.after(SET_MOVES, START)
    assert (after.fen, after.ply) == ("a1c3f6 / d5h7 / e5 e6 / 7 8 / 2", 4)
    with pytest.raises(IllegalMove):
        START.play("e5")


@pytest.mark.parametrize(
    "text",
    [
        "C3F6/D5/E4 E7/8 9/2",
        "\ufeff c3f6 /\td5 / e4\u00a0e7 / 8\u00a09 / 2\r\n",
        "f6, c3 / d5 / e4, e7 / 8, 9 / 2",
        "c3h; f6h / d5v / e4e7 / 8-9 / 2",
        "c3hf6h / d5 / e4-e7 / 08 09 / 2",
        "“c3 f6 / d5 / e4 e7 / 8 9 / 2”",
    ],
)
def test_it_is_read_as_people_type_it(text):
    assert Position.from_fen(text) == START


@pytest.mark.parametrize("empty", ["", " ", "-", "\u2013"])
def test_a_list_of_walls_may_be_empty(empty):
    assert Position.from_fen(f"{empty}/{empty}/e1 e9/10 10/1") == Position()


def test_an_h_before_a_rank_is_a_file():
    assert Position.from_fen("c3h4h6h / / e1 e9 / 1 1 / 1").walls == ["c3h", "h4h", "h6h"]


@pytest.mark.parametrize(
    ("text", "reason", "named"),
    [
        ("", "malformed", "five parts"),
        ("c3 / e4 e7 / 8 9 / 2", "malformed", "five parts"),
        ("c3i4 / / e4 e7 / 8 9 / 2", "bad_wall", "“i4”"),
        ("/ a9 / e4 e7 / 8 9 / 2", "bad_wall", "“a9”"),
        ("c3v / / e4 e7 / 8 9 / 2", "wrong_list", "c3v"),
        ("c3c3 / / e4 e7 / 8 9 / 2", "repeated_wall", "c3h"),
        ("c3d3 / / e4 e7 / 8 9 / 2", "overlaps", "c3h overlaps d3h"),
        ("/ c3c4 / e4 e7 / 8 9 / 2", "overlaps", "c3v overlaps c4v"),
        ("c3 / c3 / e4 e7 / 8 9 / 2", "crosses", "c3h crosses c3v"),
        ("/ / e4 / 8 9 / 2", "bad_pawns", "“e4”"),
        ("/ / e4 e10 / 8 9 / 2", "bad_pawns", "e10"),
        ("/ / e4 e7 a5 i5 / 8 9 / 2", "bad_pawns", "two squares"),
        ("/ / e4 e4 / 8 9 / 2", "same_square", "e4"),
        ("/ / e4 e7 / 11 9 / 2", "bad_hands", "11 9"),
        ("/ / e4 e7 / -1 9 / 2", "bad_hands", "-1 9"),
        ("/ / e4 e7 / 89 / 2", "bad_hands", "89"),
        ("c3 / / e4 e7 / 10 10 / 2", "too_many_walls", "21"),
        ("/ / e4 e7 / 8 9 / 0", "bad_turn", "“0”"),
        ("a1 / b1 / a1 e7 / 8 9 / 2", "blue_sealed", "a1"),
        ("h8 / g8 / e4 i9 / 8 9 / 2", "orange_sealed", "i9"),
        ("/ / e9 e1 / 8 9 / 2", "both_home", "e9"),
        ("/ / e9 e7 / 8 9 / 1", "winner_to_move", "e9"),
        ("/ / e4 d1 / 8 9 / 2", "winner_to_move", "d1"),
        ("\0" * 999 + "/ / e4 e7 / 8 9 / 2", "bad_wall", "“" + "\ufffd" * 20 + "…”"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_refusal_says_why(text, reason, named):
    with pytest.raises(PositionError) as caught:
        Position.from_fen(text)
    assert caught.value.reason == reason
    assert named in str(caught.value)


def test_a_game_that_is_won_can_be_read():
    assert Position.from_fen("/ / e9 e7 / 8 9 / 2").winner is Side.BLUE


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"pawns": (-1, 76)}, "bad_pawns"),
        ({"pawns": (4, 81)}, "bad_pawns"),
        ({"pawns": (4.0, 76)}, "bad_pawns"),
        ({"pawns": (4, 76, 40)}, "bad_pawns"),
        ({"horizontal": 1 << 64}, "bad_wall"),
        ({"vertical": -1}, "bad_wall"),
        ({"walls_left": (-1, 3)}, "bad_hands"),
        ({"ply": -1}, "bad_ply"),
        ({"ply": 1001}, "bad_ply"),
        ({"first": 2}, "bad_turn"),
    ],
)
def test_a_position_that_was_built_in_code_is_checked_too(fields, reason):
    with pytest.raises(PositionError) as caught:
        replace(START, **fields).check()
    assert caught.value.reason == reason


def reached(random):
    """Each position of a random game."""
    position = Position()
    while not position.is_over and position.ply < 60:
        moves = position.legal_moves() if random.random() < 0.4 else position.pawn_moves()
        yield (position := position.play(random.choice(moves)))


@pytest.mark.parametrize("seed", range(5))
def test_every_position_of_a_game_comes_back_from_its_string(seed):
    for position in reached(Random(seed)):
        position.check()
        assert Position.from_fen(position.fen) == replace(position, ply=0, first=position.turn)


def could_be_built(position):
    """By the rules of a move, and so without `check`: its walls can be placed one by one."""
    built = Position(pawns=position.pawns)
    try:
        for wall in position.walls:
            built = built.play(wall)
    except IllegalMove:
        return False
    return len(set(position.pawns)) == 2 and len(position.walls) + sum(position.walls_left) <= 20


@pytest.mark.parametrize("seed", range(5))
def test_a_mutated_string_is_refused_or_playable(seed):
    random, outcomes = Random(seed), set()
    for fen in [position.fen for position in reached(random)] * 10:
        at = random.randrange(len(fen))
        slip = random.choice([*"abcdefghiv0123456789 /-,\0\u0663\u00b2", "", "e5", "a1b2"])
        try:
            position = Position.from_fen(fen[:at] + slip + fen[at + random.randrange(3) :])
        except PositionError as error:
            outcomes.add(error.reason)
            continue
        outcomes.add("read")
        assert Position.from_fen(position.fen) == position
        if not position.is_over:
            assert could_be_built(position)
            position.play(random.choice(position.legal_moves())).check()
    assert {"read", "malformed", "bad_wall", "bad_pawns"} <= outcomes
