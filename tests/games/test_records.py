import pytest

from games.records import BadRecordMove, Record, read_record, write_record
from games.rules import Reason

MOVES = ("e2", "e8", "e3h", "h3h", "d5v")
PLAIN = "e2 e8 e3h h3h d5v"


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
        ("e2!\na1h", 1, "e2!", Reason.MALFORMED),
        ("e2e8\na1h c1h", 1, "e2e8", Reason.MALFORMED),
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


def test_what_is_written_reads_back():
    record = Record(MOVES, {"Blue": 'x"] e2 \\'}, "e2 wins", "0-1")
    assert read_record(write_record(record)) == record


def test_a_line_break_in_a_tag_cannot_add_moves():
    assert read_record(write_record(Record((), {"Blue": "a\ne2\u2028e8"}))).moves == ()
