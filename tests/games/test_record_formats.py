"""Records as other people and programs write them."""

import json
import random
from pathlib import Path

import pytest

from games.records import (
    AmbiguousRecord,
    BadRecordMove,
    Convention,
    Record,
    RecordError,
    read_record,
    read_records,
    readings_of,
)
from games.rules import Position
from tests.support import notations
from tests.support.records import BLUE_WINS, SET_FEN

VECTORS = Path(__file__).parents[1] / "vectors" / "pasted-records.jsonl"
CASES = [json.loads(line) for line in VECTORS.read_text().splitlines()]
MOVES = ("e2", "e8", "e3h", "h3h", "d5v")
SAVED = {
    "as it is": lambda text: text,
    "on Windows": lambda text: f"{text}\n".replace("\n", "\r\n").encode("utf-16"),
    "under a title": lambda text: f"\ufeff\nFriday's games\n\n{text}\n\n",
    "spaced out": lambda text: text.replace("\n", " \n\n  ").replace(" ", "\u00a0"),
    "in a fence": lambda text: f"```\n{text}\n```",
}


@pytest.mark.parametrize("save", SAVED.values(), ids=list(SAVED))
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_kind_of_pasted_record(case, save):
    source = save(case["text"])
    if "says" in case:
        with pytest.raises(RecordError, match=case["says"]):
            read_record(source)
    else:
        record = read_record(source)
        assert list(record.moves) == case.get("moves", [])
        assert record.tags.get("FEN") == case.get("position")
    if "games" in case:
        assert [list(record.moves) for record in read_records(source)] == case["games"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("e2!? e8?? e3h! h3h$2 d5v !", ""),
        ("e2/e8/e3h/h3h/d5v", ""),
        ("1. e2 / e8 2. e3h / h3h 3. d5v.", ""),
        ("1 e2 2 e8 3 e3h 4 h3h 5 d5v", ""),
        ("1\ne2\ne8\n2\ne3h\nh3h\n3\nd5v", ""),
        ("1: e2 e8 2: e3h h3h 3: d5v", ""),
        ("1. e2 e8\n1. e3h h3h\n1. d5v", ""),
        ("1. e2 1. e8 2. e3h 2. h3h 3. d5v", ""),
        ("1 - e2 e8\n2 - e3h h3h\n3 - d5v", ""),
        ("Move 1: e2 e8\nMove 2: e3h h3h\nMove 3: d5v", ""),
        ("#1 e2 e8 #2 e3h h3h #3 d5v", ""),
        ("e2 = e8 +- e3h +/- h3h \u00b1 d5v\n=====", ""),
        ("Game 3. e2 e8 e3h h3h d5v", "Game 3."),
        ("My game: {} 1. e2 e8 e3h h3h d5v", "My game: {}"),
        ("Hi! e2 e8 e3h h3h d5v", "Hi!"),
        ("Game 7 e2 e8 e3h h3h d5v", "Game 7"),
        ("Here is my game e2\ne8\ne3h\nh3h\nd5v", "Here is my game"),
        ("Group B2\ne2 e8 e3h h3h d5v", "Group B2"),
        ("Opening: Standard (e2 e8)\ne2 e8 e3h h3h d5v", "Opening: Standard (e2 e8)"),
        ("0. e2 1. e8 2. e3h 3. h3h 4. d5v", ""),
        ("1.e2e8 2.e3hh3h 3.d5v", ""),
        ("E2E8E3HH3HD5V", ""),
        ("['e2', 'e8', 'e3h', 'h3h', 'd5v']", ""),
        ("**1.** e2 e8 **2.** `e3h` h3h -> d5v", ""),
        ("| 1 | e2 | e8 |\n| 2 | e3h | h3h |\n| 3 | d5v | |", ""),
        ("No,Blue,Orange\n1,e2,e8\n2,e3h,h3h\n3,d5v,", "No,Blue,Orange"),
        ("Club night\nAnn (1500) v Bob :)\ne2 e8 e3h h3h d5v", "Club night · Ann (1500) v Bob :)"),
        ("B2 league\nRound 2\n1. e2 e8 2. e3h h3h 3. d5v", "B2 league · Round 2"),
        ("My great game: e2 e8 e3h h3h d5v", "My great game"),
        ("My great game: e2 e8\ne3h h3h d5v", "My great game"),
        ("This was a great game e2 e8\ne3h h3h d5v", "This was a great game"),
        ("This was a great game: e2\ne8 e3h h3h d5v", "This was a great game"),
        ("Game 2: 1. e2 e8\n2. e3h h3h 3. d5v", "Game 2"),
        ("Moves:e2,e8,e3h,h3h,d5v", "Moves"),
        ("Final - e2 e8 e3h h3h d5v Blue wins", "Final"),
        ("# Club\n# best walls: c3h f6h\ne2 e8 e3h h3h d5v", "Club"),
        ("A trap: c3h f6h\n1. e2 e8 2. e3h h3h 3. d5v", "A trap: c3h f6h"),
        ("How I beat the a3h a6h opening\ne2 e8 e3h h3h d5v", "How I beat the a3h a6h opening"),
        ("A trap after e3h\ne2 e8 e3h h3h d5v", "A trap after e3h"),
        ("The opening e2 e8\n1. e2 e8 2. e3h h3h 3. d5v", "The opening e2 e8"),
        ("Round two at tables c3 d4\ne2 e8 e3h h3h d5v", "Round two at tables c3 d4"),
        ("https://games.example/g?m=d1,d9\ne2 e8 e3h h3h d5v", "https://games.example/g?m=d1,d9"),
    ],
)
def test_ordinary_ways_of_writing_a_game(text, title):
    record = read_record(text)
    assert (record.moves, record.title, record.convention) == (MOVES, title, "standard")


@pytest.mark.parametrize("write", notations.WRITERS, ids=lambda write: write.__name__)
def test_any_game_reads_back_from_each_format(write):
    dice = random.Random(1)
    games = [notations.wandering_game(dice, dice.randint(4, 70)) for _ in range(40)]
    for moves in games:
        assert moves in [record.moves for record in readings_of(write(moves))]
    if write not in (notations.upper_left, notations.run_together_orientation_first):
        several = read_records("\n\n".join(map(write, games)))
        assert [record.moves for record in several] == games


@pytest.mark.parametrize(
    ("text", "moves", "convention"),
    [
        ("e8 e2 e6h", ("e2", "e8", "e3h"), Convention.FIRST_ON_E9),
        ("e2 e8 e9h", ("e2", "e8", "e8h"), Convention.UPPER_LEFT),
        ("e2e8he3", ("e2", "e8h", "e3"), Convention.STANDARD),
        ("e2e8he3ve5", ("e2", "e8", "e3h", "e5v"), Convention.ORIENTATION_FIRST),
    ],
)
def test_another_convention_is_picked_only_if_no_other_is_legal(text, moves, convention):
    record = read_record(text)
    assert (record.moves, record.convention) == (moves, convention)


def test_the_standard_reading_stands_and_the_other_can_be_asked_for():
    assert read_record("e2 e8 d4h").moves[2] == "d4h"
    assert [it.moves[2] for it in readings_of("e2 e8 d4h")] == ["d4h", "d3h"]
    assert read_record("e2 e8 d4h", Convention.UPPER_LEFT).moves[2] == "d3h"
    assert len(readings_of("e2 e8")) == len(readings_of('[Site "Wallpass"] e2 e8 d4h')) == 1


def test_two_other_conventions_are_not_chosen_between():
    with pytest.raises(AmbiguousRecord):
        read_record("e2e8d2ve2he3")


def test_a_bad_move_is_found_in_a_game_that_starts_on_e9():
    with pytest.raises(BadRecordMove, match="Move 8, “a1”"):
        read_record("e8 e2 e7 e3 e6 d3 e5 a1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("12... e8 13. a1h", "first move"),
        ("1... e8 2. e2", "first move"),
        ("1. - e8 2. e2", "first move"),
        ("The ending\n7 c3h f6h\n8 d4v", "first move"),
        ("Look at this: https://games.example/?moves=e2,e8,e3", "link"),
        ("games.example/e2/e8", "link"),
        ("www.games.example", "link"),
        ("From move 4: c3h f6h", "first move"),
        ("The game continued 2. f1", "first move"),
        ("localhost:8000/game/abc/", "link"),
        ("... c3h f6h", "first move"),
        ("c3h 5. d4v a7h", "first move"),
        ("1. e2 e8\n2. e44 Blue wins", "Move 3, “e44”"),
        ("e2 e8\nx4 e7 Blue wins", "Move 3, “x4”"),
        ("First we played a3h a6h and then\nc3h f6h", "Move 3, “and”"),
        ('[Position "c3f6 / d5 / e4 e7"]\n1. a1h', "five parts"),
        ("playmove black e8\n\n1. e2 e8", "two formats"),
        ('{"historyCsv": "e2"}\n\n1. e2 e8', "two formats"),
        ("QKBASKtQbe4Q, QMYmRpRs0O36ng", "2 games"),
        ('{"moves": "e2 e8"}', "historyCsv"),
        ("QKBASKtQbe", "cut short"),
        ("hBCpLk4AaQ8", "QF code of a position"),
        ("playmove white e2", "out of turn"),
        ("playmove black e8\nplaymove white", "Move 2, “playmove white”"),
        ("playmove black e8\nplaymov white e2", "Move 2, “e2”"),
        ("playmove black e8\nplaymove white e3", "Move 2, “white e3”: The pawn cannot"),
        ("boardsize 5\nplaymove black c4", "9 by 9"),
        ('{"historyCsv": "e2,e8,e4"}', "Move 3, “e4”"),
        ("/ / e2 e8", "five parts"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(RecordError, match=words):
        read_record(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{SET_FEN}\n14... e6",
        f"{SET_FEN}\n1. - e6",
        f"{SET_FEN}\nOrange to play and win\n1... e6",
        f"{SET_FEN}\nOrange wins\n1... e6",
        f'[Puzzle "{SET_FEN}"] e6',
        f"{SET_FEN}\nThe solution is e6",
        SET_FEN.replace("/", "\\") + "\ne6",
    ],
)
def test_a_fragment_is_read_from_its_position(text):
    record = read_record(text)
    assert (record.start, record.moves) == (Position.from_fen(SET_FEN), ("e6",))


def test_a_position_may_have_a_caption():
    assert read_record(f"{SET_FEN}\nOrange to move") == Record(
        (), {"FEN": SET_FEN}, "Orange to move"
    )


def test_a_qtp_session_is_read_with_its_answers():
    session = """# a match
        boardsize 9\n=\n\nwalls 7\n=\n\n1 playmove B E8\n=1\n\ngenmove white\n= e2\n
        playmove black e7\nundo\nplaywall b a2 h\n? illegal move\n
        playwall b e7 horizontal # the best\nshowboard\n 9 | . . W |"""
    record = read_record(session)
    assert (record.moves, record.start.walls_left) == (("e2", "e8", "e3h"), (7, 7))


@pytest.mark.parametrize(
    ("tags", "ending", "result"),
    [
        ("", "Red wins", None),
        ("", "\nAnn Lee won by resignation", None),
        ("", "Ann Lee wins", None),
        ("", "Victory for Red", None),
        ("", "P1 wins 🎉", "1-0"),
        ("", "Draw agreed", "1/2-1/2"),
        ("", "Player 2 wins", "0-1"),
        ("", "Red wins 1-0", "1-0"),
        ("", "0-1 {Red resigns}\nWell played, e3h was the one.", "0-1"),
        ("", "\nResult:\n1-0", "1-0"),
        ('[Result "0-1"]', "Red wins", "0-1"),
        ('[Blue "Bob"] [Orange "Ann Lee"]', "Ann Lee wins", "0-1"),
        ('[Player1 "Ann"] [Player2 "Bob"]', "\nWinner: ann", "1-0"),
        ('[White "Ann"] [Black "Bob"]', "White resigns", "0-1"),
        ('[Red "Ann"] [Blue "Bob"]', "Red wins", "1-0"),
        ('[Red "Ann"] [Blue "Bob"]', "Blue wins", "0-1"),
        ('[Red "Ann"]', "Blue wins", "0-1"),
        ('[Blue "Ann"] [Red "Bob"]', "Blue wins", "1-0"),
    ],
)
def test_a_colour_or_a_name_gives_a_result_only_where_a_tag_settles_it(tags, ending, result):
    record = read_record(f"{tags}\n{' '.join(MOVES)} {ending}")
    assert (record.moves, record.result) == (MOVES, result)
    assert result or record.notes[5].comment == ending.strip()


def test_the_final_position_settles_who_red_was():
    assert read_record(f"{' '.join(BLUE_WINS)} Red wins") == Record(tuple(BLUE_WINS), result="1-0")


@pytest.mark.parametrize(
    ("tags", "players"),
    [
        ('[White "Ann"] [Black "Bob"]', ("Ann", "Bob")),
        ('[player2 "Bob"] [player1 "Ann"]', ("Ann", "Bob")),
        ('[Red "Ann"] [Blue "Bob"]', ("Ann", "Bob")),
        ('[Red "Ann"] [Orange "Bob"]', ("Ann", "Bob")),
        ('[Red "Ann"]', ("Ann", "")),
        ("[White “?”] [Black “Bob”]", ("", "Bob")),
    ],
)
def test_the_players_are_named_by_any_sites_tags(tags, players):
    record = read_record(f"{tags}\ne2")
    assert record.players == Record((), dict(reversed(record.tags.items()))).players == players


@pytest.mark.parametrize(
    ("ending", "moves", "result", "is_believed"),
    [
        ("goal", BLUE_WINS, "1-0", True),
        ("goal", MOVES, "1-0", False),
        ("length", MOVES, "1/2-1/2", False),
        ("resignation", MOVES, "1-0", True),
        ("resignation", BLUE_WINS, "1-0", False),
        ("resignation", MOVES, "1/2-1/2", False),
        ("agreement", MOVES, "0-1", False),
        ("aborted", MOVES, "0-1", False),
        ("aborted", BLUE_WINS, None, False),
    ],
)
def test_an_ending_is_believed_only_if_the_game_bears_it_out(ending, moves, result, is_believed):
    record = Record(tuple(moves), {"Ending": ending}, result=result)
    assert record.ending == (ending if is_believed else "")
