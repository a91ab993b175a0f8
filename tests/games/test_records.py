import random

import pytest

from games.records import BadRecordMove, Record, RecordError, read_record, write_record
from games.rules import Position, Reason

MOVES = ("e2", "e8", "e3h", "h3h", "d5v")
PLAIN = "e2 e8 e3h h3h d5v"
WESTERN_NAMES = ["Ann", "José", "Zoë", "João", "Ñandú", "Šimon", "O\u2019Neil", "ü", "€uro", "OTTO"]
OTHER_NAMES = ["Łukasz", "Дмитрий", "李雷", "さくら", "Nguyễn", "😀Bob"]
UNICODE = [
    (codec, mark) for codec in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")
]
ENCODINGS = [*UNICODE, ("cp1252", ""), ("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")]


@pytest.mark.parametrize(
    "source",
    [
        PLAIN,
        PLAIN.upper(),
        "e2,e8,he3,hh3,vd5",
        "e2; e8;\te3h\r\nh3h\rd5v\n",
        "1. e2 e8 2. e3h h3h 3. d5v",
        "1.e2 1...e8 2)e3h 2\u2026 h3h 3) d5v",
        "1. e2 1. ... e8 2. e3h h3h 3. d5v",
        '"e2","e8","e3h","h3h","d5v"',
        PLAIN.replace(" ", "\u00a0"),
        f"\ufeff\n\nFriday's final, game 2\n\n{PLAIN}",
        f"p1 vs p2\n{PLAIN}",
        f"R2D2 vs. C3PO\n{PLAIN}",
        f"The e3h opening\n{PLAIN}",
        f'[Event "Cup"] [Round "1"]\n[Blue "a \\"b\\" [c]"]\n\n{PLAIN} *',
        f"1st game\n{PLAIN}",
        f"25.12.2026\n{PLAIN}",
        "B2 league\n1. e2 e8\n2. e3h h3h\n3. d5v",
        "1. Round\n1. e2 e8\n2. e3h h3h\n3. d5v",
        f"# Saved on Friday\n# Second leg\n{PLAIN}",
        f"```text\n{PLAIN}\n```",
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-be"),
        PLAIN.encode("utf-16-le"),
        f"Caf\u00e9 game\n{PLAIN}".encode("cp1252"),
    ],
)
def test_reads_what_people_paste(source):
    assert read_record(source).moves == MOVES


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("1-0", "1-0"),
        ("0\u20131", "0-1"),
        ("1/2-1/2", "1/2-1/2"),
        ("\u00bd-\u00bd", "1/2-1/2"),
        ("0.5 - 0.5", "1/2-1/2"),
        ("\nBlue wins.", "1-0"),
        ("(Orange wins by resignation)", "0-1"),
        ("Orange resigns", "1-0"),
        ("\nResult: 0-1", "0-1"),
        ("Winner: Orange", "0-1"),
        ('\n[Result "1-0"]', "1-0"),
        ("Draw", "1/2-1/2"),
        ("*", None),
    ],
)
def test_reads_a_result_after_the_moves(ending, result):
    assert read_record(f"{PLAIN} {ending}") == Record(MOVES, result=result)


@pytest.mark.parametrize(
    ("text", "number", "move", "reason"),
    [
        ("e2 e8 e4", 3, "e4", Reason.UNREACHABLE),
        ("e2 e8 he3 ve3", 4, "ve3", Reason.CROSSES),
        ("e2 banana e3", 2, "banana", Reason.MALFORMED),
        ("z9\na1h\ne8", 1, "z9", Reason.MALFORMED),
        ("oops a1h\ne8", 1, "oops", Reason.MALFORMED),
        ("1. oops\n2. a1h", 1, "oops", Reason.MALFORMED),
        ("e2 is my move\ne8", 2, "is", Reason.MALFORMED),
        ("e3!\na1h", 1, "e3", Reason.UNREACHABLE),
        ("e2e9\na1h c1h", 2, "e9", Reason.OCCUPIED),
        ("e2 8 e3", 2, "8", Reason.MALFORMED),
        ("1 e2 e8\n2 zz e7", 3, "zz", Reason.MALFORMED),
        ("e2\ne8\nbanana", 3, "banana", Reason.MALFORMED),
        ("e2 e8 banana Ann wins", 3, "banana", Reason.MALFORMED),
        ("e2 e8 e33 wins", 3, "e33", Reason.MALFORMED),
        ("My great game: e22 e8\na1h c1h", 1, "e22", Reason.MALFORMED),
        ("My great game: e3\ne8 e2", 1, "e3", Reason.UNREACHABLE),
        ("My great game: e2 e9\na1h c1h", 2, "e9", Reason.OCCUPIED),
        ("e1-e2\na1h", 1, "e1-e2", Reason.MALFORMED),
        ("1. up then down\n2. a1h c1h", 1, "up", Reason.MALFORMED),
        ("1. oops\n1... a1h", 1, "oops", Reason.MALFORMED),
        ("e2 e8 oops\n1. a1h", 3, "oops", Reason.MALFORMED),
        ("# a note\n# e2 e8\na1h", 1, "#", Reason.MALFORMED),
        ("just some words", 1, "just", Reason.MALFORMED),
        ("e2 1-0 e8", 2, "1-0", Reason.MALFORMED),
        ("e2 e8 3", 3, "3", Reason.MALFORMED),
        ("e2 e8 e33 1-0", 3, "e33", Reason.MALFORMED),
    ],
)
def test_a_bad_move_is_refused_with_its_number_text_and_rule(text, number, move, reason):
    with pytest.raises(BadRecordMove) as caught:
        read_record(text)
    assert (caught.value.number, caught.value.text, caught.value.reason) == (number, move, reason)
    assert str(caught.value) == f"Move {number}, “{move}”: {reason.sentence}"


@pytest.mark.parametrize(("codec", "mark"), ENCODINGS)
def test_a_file_of_one_move_is_read_in_every_encoding(codec, mark):
    for move in Position().legal_moves():
        assert read_record(f"{mark}{move}".encode(codec)).moves == (move,)


@pytest.mark.parametrize(("codec", "mark"), ENCODINGS)
def test_a_file_reads_as_its_text_does_with_every_name_intact(codec, mark):
    dice = random.Random(1)
    names = WESTERN_NAMES if codec == "cp1252" else WESTERN_NAMES + OTHER_NAMES
    for _ in range(300):
        blue, orange = dice.sample(names, 2)
        heading = dice.choice([blue, f"{blue} vs {orange}", f'[Blue "{blue}"] [Orange "{orange}"]'])
        moves = dice.choice([" ", ",", "\n", "\u00a0"]).join(MOVES[: dice.randint(1, len(MOVES))])
        ending = dice.choice(["", "\n", " 0\u20131", " \u00bd-\u00bd"])
        text = f"{heading}\n{moves}{ending}".replace("\n", dice.choice(["\n", "\r\n"]))
        record = read_record(f"{mark}{text}".encode(codec))
        assert record == read_record(text)
        assert blue in record.title or blue == record.tags["Blue"]


@pytest.mark.parametrize(("codec", "mark"), ENCODINGS)
def test_a_bad_move_in_a_file_is_quoted_as_it_was_written(codec, mark):
    with pytest.raises(BadRecordMove, match="Move 2, “é8”"):
        read_record(f"{mark}e2 é8".encode(codec))


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n", b"%PDF-1.7\n", b"PK\x03\x04"])
def test_a_file_that_is_not_text_is_refused_as_such(start):
    with pytest.raises(RecordError, match="not plain text"):
        read_record(start + random.Random(1).randbytes(200))


def test_what_is_written_reads_back():
    record = Record(MOVES, {"Blue": 'x"] e2 \\'}, "e2 wins", "0-1")
    assert read_record(write_record(record)) == record


def test_a_line_break_in_a_tag_cannot_add_moves():
    assert read_record(write_record(Record((), {"Blue": "a\ne2\u2028e8"}))).moves == ()
