import pytest

from games.rules import Position
from games.tactics import ideas_of, is_plain_race


@pytest.mark.parametrize(
    ("fen", "line", "ideas"),
    [
        ("/ / e5 e3 / 2 0 / 1", "e2h", ["lengthen"]),
        ("/ / e5 e3 / 1 0 / 1", "e2h", ["lengthen", "last_wall"]),
        ("/ / e5 e3 / 2 0 / 1", "a6h", []),
        # Alone, the second wall would add one step, and with the first it adds two.
        ("/ / i8 a5 / 2 0 / 1", "c3h a4 a3h", ["lengthen"]),
        # a8h would send Blue all the way back, but after a5h it would seal Blue in.
        ("/ b5b7 / a7 i9 / 2 1 / 1", "a5h", ["back_door"]),
        ("/ a3a5a7 / a7 i9 / 2 1 / 1", "b8h", ["protect"]),
        ("/ / e5 a9 / 0 1 / 1", "d5 a8 e5", ["waiting"]),
        ("/ / e5 a9 / 0 1 / 1", "d5 a8 d6", ["long_way"]),
        ("/ / e5 a9 / 0 1 / 1", "e6", []),
        # No route can be cut.
        ("/ / e5 a9 / 1 0 / 1", "d5 a8 d6", ["waiting"]),
        ("/ / e4 e6 / 0 0 / 1", "d4", ["jump_parity"]),
        # The wall adds nothing, but it is Blue who jumps, and wins by that one move.
        ("/ / e4 e6 / 2 0 / 1", "a1h e5 e6 e4 e7 e3 e8 e2 e9", ["jump_parity"]),
    ],
)
def test_a_move_is_named_by_what_it_does(fen, line, ideas):
    assert ideas_of(Position.from_fen(fen), line.split()) == ideas


def test_jump_parity_is_also_when_the_natural_move_loses_by_a_jump():
    position, natural = (
        Position.from_fen("/ / e4 e6 / 2 0 / 1"),
        ["e5", "e4", "e6", "e3", "e7", "e2", "e8", "e1"],
    )
    assert ideas_of(position, ["a1h"], [natural]) == ["jump_parity"]


@pytest.mark.parametrize(
    ("fen", "is_plain"),
    [
        ("/ / a7 i4 / 0 0 / 2", True),
        ("/ / a6 i4 / 0 0 / 2", False),  # Orange is first.
        ("/ / a7 i4 / 0 1 / 2", False),  # Orange can still block.
        ("b8 / a7 / a8 i4 / 0 1 / 2", True),  # Its one wall across the route would overlap.
        ("/ / e3 e8 / 0 0 / 2", False),  # Blue is a step ahead, and Orange jumps.
        ("/ / e4 e8 / 0 0 / 2", True),
        ("/ a1a3a5a7 / a2 a8 / 0 1 / 2", False),  # A wall anywhere makes it Orange who jumps.
    ],
)
def test_a_plain_race_is_won_by_walking(fen, is_plain):
    assert is_plain_race(Position.from_fen(fen)) is is_plain
