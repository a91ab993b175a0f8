import copy
import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.rules import (
    MAX_FILE_BYTES,
    InvalidPuzzle,
    Listing,
    content_hash,
    dump_puzzle,
    dump_puzzles,
    parse_puzzle,
    read_puzzle,
    read_puzzles,
)
from tests.puzzles.web.support import TRAP

LINES = (Path(__file__).parents[2] / "vectors/passing-puzzle.jsonl").read_text().splitlines()
ALL = [json.loads(line)["puzzle"] for line in LINES]
DATA = ALL[0] | {"title": "Piège ⚽"}
TEXT = json.dumps(DATA, indent=2, ensure_ascii=False)
PUZZLE = parse_puzzle(DATA)
REACTION = ("defenders", 0, "reactions", 0)


def problems(data):
    with pytest.raises(InvalidPuzzle) as caught:
        read_puzzles(data if isinstance(data, bytes) else json.dumps(data).encode())
    return caught.value.problems


def changed(path, value):
    data = place = copy.deepcopy(DATA)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return data


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends_give_the_same_puzzle(encoding, newline):
    assert read_puzzle(TEXT.replace("\n", newline).encode(encoding)) == PUZZLE


def test_letter_case_and_stray_spaces_give_the_same_puzzle():
    text = TEXT
    for word in ("left", "forward", "finisher", "backward", "offense", "attackers", "once"):
        text = text.replace(f'"{word}"', f'" {word.upper()} "')
    text = text.replace('"D6"', '" d 6"').replace('"L"', '"l"').replace('"Alex"', '"alex "')
    assert read_puzzle(text.encode()) == PUZZLE


def test_a_whole_number_may_be_written_with_a_point():
    assert dump_puzzle(read_puzzle(TEXT.replace(": 3", ": 3.0").encode())) == dump_puzzle(PUZZLE)


def test_many_puzzles_come_as_an_array_or_as_lines():
    puzzles = list(map(parse_puzzle, ALL))
    assert read_puzzles(dump_puzzles(puzzles).encode()) == puzzles
    assert read_puzzles("\n".join(map(json.dumps, ALL)).encode()) == puzzles
    with pytest.raises(InvalidPuzzle, match="the file holds 30"):
        read_puzzle(json.dumps(ALL).encode())


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("format",), True, "number 1"),
        (("format",), 3, "number 1 or 2"),
        (("slug",), "a/b", "A slug holds"),
        (("title",), " ", "not be empty"),
        (("title",), "a\0b", "U+0000"),
        (("title",), "a\ud800", "U+D800"),
        (("title",), "x" * 121, "At most 120"),
        (("hint",), "two\nlines", "one line"),
        (("colour",), 1, "Unknown key"),
        (("goalkeeper",), None, "not null"),
        (("goalkeeper", "square"), "D6", "already stands"),
        (("attackers", 0, "name"), "Al", "named Alex"),
        (("attackers", 0, "start"), {}, "Expected a square"),
        (("attackers", 1, "start"), "A6", "Only Alex"),
        (("attackers", 2, "name"), "C am", "spaces"),
        (("attackers", 1, "start", "lanes"), [], "not be empty"),
        (("attackers", 0, "passes", "left"), True, "not true"),
        (("attackers", 0, "passes", "left"), 2.5, "whole number"),
        (("attackers", 0, "passes", "left"), 7, "from 1 to 6"),
        (("attackers", 0, "passes", "LEFT"), 2, "given twice"),
        (("attackers", 0, "shot_range"), 3, "needs the finisher"),
        (("attackers", 2, "shot_range"), 1, "from 2 to 7"),
        (("attackers", 2, "badges"), ["finisher", "header"], "header badge needs"),
        (("attackers", 2, "badges"), ["step"], "step badge needs"),
        (("defenders", 0, "name"), "BO", "already called"),
        (("defenders", 0, "reactions"), [{"when": {}, "then": {"cut": 1}}] * 4, "At most 3"),
        ((*REACTION, "once"), 1, "true or false"),
        ((*REACTION, "when", "passer"), "Rex", "one of Alex, Bo, Cam"),
        ((*REACTION, "then"), {"cut": 1, "move": "A1"}, "exactly one"),
        ((*REACTION, "then", "squares"), 0, "from 1 to 6"),
    ],
)
def test_a_fault_names_its_field_and_cause(path, value, cause):
    [problem] = problems(changed(path, value))
    assert str(problem.path).lower() == str(path).lower()
    assert cause in str(problem)


def test_every_fault_is_reported_with_its_puzzle():
    broken = changed(("goalkeeper", "square"), "H1")
    del broken["title"]
    assert list(map(str, problems([ALL[1], broken, ALL[1]]))) == [
        "puzzle 2, title: This field is required.",
        'puzzle 2, goalkeeper.square: Expected a square from A1 to G7, not "H1".',
        "puzzle 3, slug: Puzzle 1 has the same slug.",
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "holds no puzzle"),
        (b"[]", "holds no puzzle"),
        (b'{\n  "a": 1,\n}', "line 3, column 1: This is not valid JSON"),
        (b'{\n"title": "\xe8"}', "line 2, column 11: This is not UTF-8"),
        (b"[" * 100_000, "column 21: Brackets are nested"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than 5 MB"),
        (b'{"format": ' + b"9" * 5000 + b"}", "format: The format"),
        (TEXT.replace('"slug"', '"slug": "a", "slug"').encode(), "slug: This key is given twice"),
    ],
    ids=range(8),
)
def test_a_broken_file_names_the_place_and_cause(data, message):
    assert message in str(problems(data)[0])


def paths(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [found for key in keys for found in ((*path, key), *paths(value[key], (*path, key)))]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)


@pytest.mark.slow
@given(st.sampled_from(paths(DATA)), SCALARS | st.lists(SCALARS, max_size=2) | st.just({}))
def test_any_value_anywhere_is_either_read_or_explained(path, value):
    try:
        puzzle = read_puzzle(json.dumps(changed(path, value)).encode())
    except InvalidPuzzle as error:
        explanation = str(pickle.loads(pickle.dumps(error)))
    else:
        assert read_puzzle(dump_puzzle(puzzle).encode()) == puzzle
        return
    assert explanation.encode()


def test_the_hash_follows_play_and_ignores_wording():
    assert content_hash(replace(PUZZLE, slug="a", title="b", hint="c")) == content_hash(PUZZLE)
    assert content_hash(parse_puzzle(changed((*REACTION, "once"), False))) != content_hash(PUZZLE)
    spelled_out = changed((*REACTION, "then"), {"squares": 1, "shift": "backward"})
    assert content_hash(parse_puzzle(spelled_out)) == content_hash(PUZZLE)


def test_format_2_adds_a_listing_that_is_written_back_and_changes_no_hash():
    plain = parse_puzzle(TRAP)
    listed = parse_puzzle(
        TRAP | {"format": 2, "Difficulty": " HARD", "order": 0, "Daily only": True}
    )
    assert (plain.listing, listed.listing) == (None, Listing("hard", 0, daily_only=True))
    assert read_puzzle(dump_puzzle(listed).encode()) == listed
    assert content_hash(listed) == content_hash(plain)
    assert parse_puzzle(TRAP | {"format": 2}).listing == Listing()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"order": 5}, "order: This field needs format 2."),
        ({"format": 2, "order": -1}, "order: Expected a whole number from 0 to 32767, not -1."),
        ({"format": 2, "difficulty": 3}, "difficulty: Expected one of lesson, easy, medium, hard"),
        ({"format": 2, "daily_only": "no"}, "daily_only: Expected true or false"),
    ],
)
def test_a_wrong_listing_is_named(changes, message):
    with pytest.raises(InvalidPuzzle, match=message):
        parse_puzzle(TRAP | changes)
