"""Records that start from a position."""

import pytest

from games.records import (
    BadRecordMove,
    BadRecordPosition,
    Record,
    RecordError,
    read_record,
    write_record,
)
from games.rules import Position, Side
from tests.support.records import SET_FEN, SET_MOVES

TAG = f'[FEN "{SET_FEN}"]'


@pytest.mark.parametrize(
    ("text", "fen", "moves"),
    [
        ("g6 / c1f4 / e1 g8 / 9 8 / 1", "g6 / c1f4 / e1 g8 / 9 8 / 1", ()),
        ('[FEN "e7 / e3f5 / e1 e8 / 7 10 / 1"]\n1. a1h', "e7 / e3f5 / e1 e8 / 7 10 / 1", ("a1h",)),
        ("/ / e1 e9 / 10 5 / 1", "/ / e1 e9 / 10 5 / 1", ()),
        ("\ufeff```\nF6,C3/d5/e4\u00a0e7/8 9/2\n```".encode("utf-16"), SET_FEN, ()),
        (f'"{SET_FEN}",,', SET_FEN, ()),
        (f"# {SET_FEN}", SET_FEN, ()),
        (f"FEN: {SET_FEN}", SET_FEN, ()),
        (f"A hard one\n{SET_FEN}\n1... e6", SET_FEN, ("e6",)),
        (f"{SET_FEN}\nA hard one\n1... e6", SET_FEN, ("e6",)),
        (f"{SET_FEN} 1. ... e6 2. a1h 1/2-1/2", SET_FEN, ("e6", "a1h")),
        (f'[fen "{SET_FEN.upper()}"] e6', SET_FEN, ("e6",)),
        (f"[FEN “{SET_FEN}”]\n1… e6", SET_FEN, ("e6",)),
        (f"[FEN {SET_FEN}]\ne6", SET_FEN, ("e6",)),
        (f"{TAG}\n{TAG}\ne6", SET_FEN, ("e6",)),
        (f"position fen {SET_FEN} moves e6", SET_FEN, ("e6",)),
        (f"Posición: {SET_FEN}.", SET_FEN, ()),
        (f"**Puzzle 3:** {SET_FEN}", SET_FEN, ()),
        (f"> ({SET_FEN})\ne6", SET_FEN, ("e6",)),
        (f"**{SET_FEN}**", SET_FEN, ()),
        ("c3f6 / d5 /\ne4 e7 / 8 9 / 2\ne6", SET_FEN, ("e6",)),
        ("c3f6 / d5 / e4 e7 / 8 9 /\r\n2", SET_FEN, ()),
        (f'[Position "{SET_FEN}"]\ne6', SET_FEN, ("e6",)),
    ],
)
def test_a_position_is_read_into_its_tag(text, fen, moves):
    record = read_record(text)
    assert (record.tags, record.moves) == ({"FEN": fen}, moves)
    assert record.start == Position.from_fen(fen)


@pytest.mark.parametrize(
    "heading",
    [
        '[FEN ""]',
        '[FEN "/ / e1 e9 / 10 10 / 1"]',
        "Club night 25/12/26 1/2-1/2",
        "From https://example.org/games/b2/17/1",
        "From https://example.org/a1b2/17/1",
        "Club night / R1 G2 / 12/31/2026",
        "Liga: jornada / J3 M1 / 31/12/2026",
        '[Position "third"]',
    ],
)
def test_these_leave_the_usual_start(heading):
    record = read_record(f"{heading}\n1. e2 e8")
    assert (record.start, record.moves) == (None, ("e2", "e8"))


def test_oranges_first_move_is_written_alone():
    record = Record(SET_MOVES, {"FEN": SET_FEN}, result="0-1")
    assert write_record(record) == f"{TAG}\n\n1... e6\n2. a1h h7v\n3. e5\n0-1\n"
    assert read_record(write_record(record)) == record


def test_blues_first_move_begins_a_pair():
    record = Record(("e5", "e6"), {"FEN": SET_FEN[:-1] + "1"})
    assert write_record(record).endswith("\n1. e5 e6\n")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[FEN "c3 / c3 / e4 e7 / 8 9 / 2"]\n1. e2', "crosses"),
        ('[FEN "8/8/8/8/8/8/8/K6k w - - 0 1"]\n1. e2', "malformed"),
        ("c3f6 / d5 / e4 e7 / 8 9\n1. e2", "malformed"),
        ("c3f6 / d5 / e4 / 8 9 / 2\n1. e2", "bad_pawns"),
        ("c3f6 / d5 / e4 e7 / 8 9 / 3", "bad_turn"),
        ("c3f6 / d5 / e4 e7", "malformed"),
        ("Start: c3 / c3 / e4 e7 / 8 9 / 2\n1. e2", "crosses"),
        (f"Try this {SET_FEN}\n1. e2", "bad_wall"),
    ],
)
def test_a_bad_position_is_never_taken_for_a_title(text, reason):
    with pytest.raises(BadRecordPosition) as caught:
        read_record(text)
    assert caught.value.reason == reason


def test_two_positions_are_refused():
    with pytest.raises(RecordError, match="two different starting positions"):
        read_record(f"{TAG}\n/ / e1 e9 / 10 5 / 1")


@pytest.mark.parametrize(
    ("moves", "place"), [("e5", (1, 1, Side.ORANGE)), ("e6 c3v", (2, 2, Side.BLUE))]
)
def test_a_bad_move_is_placed_by_who_moved_first(moves, place):
    with pytest.raises(BadRecordMove) as caught:
        read_record(f"{TAG} {moves}")
    assert (caught.value.number, caught.value.pair, caught.value.side) == place
