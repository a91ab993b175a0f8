"""Comments, variations, and texts of several games."""

import pytest

from games.records import (
    MAX_DEPTH,
    MAX_MOVES,
    BadRecordMove,
    Note,
    Record,
    RecordError,
    SeveralGames,
    Variation,
    read_record,
    read_records,
    write_record,
    write_records,
)
from tests.support.records import SET_FEN, SET_MOVES

ANNOTATED = Record(
    ("e2", "e8", "e3"),
    notes={
        0: Note(comment="A ½ point…"),
        1: Note("!?", "d1 (or f1) is odd"),
        2: Note(
            variations=(
                Variation(("d9", "e3"), {2: Note("?", variations=(Variation(("a1h",)),))}),
                Variation(("e2h",), {0: Note(comment="Or")}),
            )
        ),
    },
)


def test_marks_comments_and_variations_are_kept():
    text = """{A ½\npoint…} 1. e2!? {d1 (or f1)} (is odd) e8 (1... d9 2. e3 $2 (he1))
        ({Or} 1... e2h) 2. e3"""
    assert read_record(text.replace("he1", "ha1")) == ANNOTATED
    assert write_record(ANNOTATED) == (
        "{A ½ point…}\n"
        "1. e2!? {d1 (or f1) is odd} e8 (1... d9 2. e3? (2. a1h)) ({Or} 1... e2h)\n2. e3\n"
    )


@pytest.mark.parametrize(
    "comment",
    [
        "Draw",
        "Now Orange is lost",
        "a4h wins",
        "1-0",
        "👩\u200d👧",
        "a } b { c \\",
        "1. d1 d9",
        SET_FEN,
        '[Blue "x"]',
        "playmove black e8",
        "QKBASKtQbe4Q",
    ],
)
@pytest.mark.parametrize("ply", [0, 1, 2, 3])
def test_any_comment_is_written_and_read_back_as_text(comment, ply):
    record = Record(("e2", "e8", "e3"), notes={ply: Note(comment=comment)})
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. e2 {never closed 2. e3", "“{” with no bracket"),
        ("1. e2 (1. d1 2. e3", r"“\(” with no bracket"),
        ("1. e2 e8) 2. e3", r"“\)” with no bracket"),
        ("e2 " + "(d1 " * (MAX_DEPTH + 1) + ")" * (MAX_DEPTH + 1), "nested only 20 deep"),
        ("e2 " + "(" * 1000, "nested only 20 deep"),
        ("Once upon a time\n" * 501, "over 2000 words in a row"),
        ("e2 " + "(d1) " * MAX_MOVES, "only 5000 moves"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_in_the_notes_is_named(text, words):
    with pytest.raises(RecordError, match=words):
        read_record(text)


@pytest.mark.parametrize(
    ("ending", "comment", "result"),
    [
        ("{a4h wins}\na1h", "a4h wins", None),
        ("(this loses)\n2. e3", "this loses", None),
        ("\n(Blue wins)\n2. e3", "Blue wins", None),
        ("{1-0 is likely}", "1-0 is likely", None),
        ("{Blue wins in 5 moves}", "Blue wins in 5 moves", None),
        ("1-0\nBetter was a3h", "Better was a3h", "1-0"),
        ("\nDraw\nI should have played c3h f6h", "I should have played c3h f6h", "1/2-1/2"),
        ("\n0-1\nGreat game, thanks :)", "Great game, thanks :)", "0-1"),
        ("\nBlue wins\nMcDonald", "McDonald", "1-0"),
    ],
)
def test_talk_about_a_game_is_no_result_and_no_other_game(ending, comment, result):
    record = read_record(f"My game: 1. e2 e8 {ending}")
    assert (record.notes[2].comment, record.result) == (comment, result)


@pytest.mark.parametrize(
    "text",
    [
        '[Result "1-0"]\n1. e2 e8\n[Result "0-1"]\n1. d1 d9',
        "e2 e8\n1-0\n\nBlue wins again\nd1 d9 0-1",
        "QKBASKtQbe4Q\n1-0\n\nQMYmRpRs0O36ng\n0-1",
        "QKBASKtQbe4Q 1-0\nQMYmRpRs0O36ng Orange wins",
        "playmove b e8\nBlack wins\nclear_board\nplaymove b e8\n0-1",
    ],
)
def test_each_game_keeps_its_own_result(text):
    assert [record.result for record in read_records(text)] == ["1-0", "0-1"]


@pytest.mark.parametrize(
    "text",
    [
        "One\ne2\n\nTwo\nc3h\n\nThree: a1h a8h",
        "Game 1\ne2\nGame 2\nc3h\nGame 3: a1h a8h",
        "1. c3h\n1. e2\n\n1. d1",
    ],
)
def test_very_short_games_are_told_apart(text):
    assert len(read_records(text)) == 3


def test_each_game_keeps_its_own_comments():
    records = read_records("1. e2 e8\n\n1. d1 d9 {last}\n\n{first}\n1. f1 1-0 {over}\n1. e2")
    comments = [{ply: note.comment for ply, note in it.notes.items()} for it in records]
    assert comments == [{}, {2: "last"}, {0: "first", 1: "over"}, {}]


def test_blocks_of_tags_stay_with_their_own_positions():
    text = f'[Event "A"]\n[FEN "{SET_FEN}"]\n\n[Event "B"]\n1. a1h'
    assert [it.tags for it in read_records(text)] == [
        {"Event": "A", "FEN": SET_FEN},
        {"Event": "B"},
    ]


def test_a_variation_that_cannot_be_played_is_kept_as_a_comment():
    notes = read_record("(d1) 1. e2 e8 (1... e7! {why} (d9)) (1... f9 (e33 e3)) 2. e3").notes
    legal = Variation(("f9",), {1: Note(comment="(e33 e3)")})
    assert notes == {0: Note(comment="(d1)"), 2: Note("", "(e7! why (d9))", (legal,))}


def test_variations_may_be_nested_up_to_the_limit():
    record = read_record("e2 " + "(d1 " * MAX_DEPTH + ")" * MAX_DEPTH)
    assert write_record(record).count("(") == MAX_DEPTH


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("1. e2 e8 2. e3 e7 1. d1 d9 2. d2", ["", ""]),
        ("1) e2 e8\n2) e3 e7\n1) d1 d9\n2) d2", ["", ""]),
        ("e2 e8 e3 e7 1-0 d1 d9 d2 0-1", ["", ""]),
        ("e2 e8 e3 e7\nd1 d9 d2", ["", ""]),
        ("One\ne2 e8 e3 e7\nRed wins\nTwo\nd1 d9 d2", ["One", "Two"]),
        ("One\n1. e2 e8 2. e3 e7 1-0\nB2 league\n1. d1 d9 2. d2", ["One", "B2 league"]),
        ("e2 e8 e3 e7\n---\nd1 d9 d2", ["", ""]),
        ("Ann wins\n1. e2 e8 2. e3 e7\n\nBlue wins\n1. d1 d9 2. d2", ["Ann wins", "Blue wins"]),
        ("Game 1: e2 e8 e3 e7\nGame 2: d1 d9 d2", ["Game 1", "Game 2"]),
        ('e2 e8 e3 e7\n[Result "1-0"]\n\nTwo\n[Blue "Ann"]\n\nd1 d9 d2', ["", "Two"]),
        ('[Title "One"] e2 e8 e3 e7 [Title "Two"] d1 d9 d2', ["One", "Two"]),
        ("1. e2 e8 2. e3 {\n\n1. a1h} e7 (\n2... d8)\n\n{Next}\n1. d1 (1. f1) d9 2. d2", ["", ""]),
    ],
)
def test_two_games_are_never_joined(text, titles):
    records = read_records(text)
    assert [it.moves for it in records] == [("e2", "e8", "e3", "e7"), ("d1", "d9", "d2")]
    assert [it.title for it in records] == titles
    with pytest.raises(SeveralGames, match="2 games"):
        read_record(text)


@pytest.mark.parametrize(
    "text",
    [
        "e2 e8\n\ne3 e7\n\ne2 e6",
        "1. e2 e8\n\n1. e3 e7\n\n1. e4 e6",
        "1. e2 e8 2. e3 e7\n\n1. e4 e6",
        "1. e2\n1. e8\n2. e3\n2. e7\n3. e4\n3. e6",
        'e2 e8 e3 e7 e4 e6\n[Blue "Ann"]',
    ],
)
def test_one_game_is_not_split(text):
    assert len(read_record(text).moves) == 6


def test_a_file_of_any_records_reads_back():
    records = [
        Record(("a1h",)),
        Record((), {"FEN": SET_FEN}, "A position"),
        Record(("e2",)),
        Record(SET_MOVES, {"FEN": SET_FEN}, result="0-1"),
        ANNOTATED,
        Record(("a1h",)),
        Record(("e2",), {"Result": "*"}),
    ]
    assert read_records("".join(write_records(records))) == records


def test_each_position_of_a_list_is_a_record():
    assert len(read_records(f"{SET_FEN}\n/ / e1 e9 / 10 5 / 1")) == 2


def test_a_refusal_says_which_game_is_at_fault():
    with pytest.raises(BadRecordMove, match=r"^Game 2: Move 2, “e5”") as caught:
        read_records("1. e2 e8 2. e3\n1. e2 e5")
    assert caught.value.game == 2
