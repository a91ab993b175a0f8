import io
import json
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from puzzles.generator._random import random_puzzle
from puzzles.rules import dump_puzzle, read_puzzles
from puzzles.solver import assess

LINES = (Path(__file__).parents[2] / "vectors/passing-puzzle.jsonl").read_text().splitlines()
VECTORS = [json.loads(line) for line in LINES]
TRAP = VECTORS[0]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "puzzle.json"
    path.write_text(json.dumps(TRAP["puzzle"]))
    return path


@pytest.fixture
def feed(monkeypatch):
    def set_input(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))

    return set_input


def printed(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_what_solve_prints_replays_to_a_goal(file, feed, capsys):
    call_command("puzzle_solve", file)
    [answer] = printed(capsys)
    assert list(answer) == ["par", "placement", "actions"]
    feed(json.dumps(answer).encode())
    call_command("puzzle_replay", file)
    assert printed(capsys) == [{"status": "goal", "moves": 4, "rejected": []}]


def test_solve_reports_an_unsolvable_puzzle(feed, capsys):
    feed(json.dumps(VECTORS[-1]["puzzle"]).encode())
    call_command("puzzle_solve", "-")
    assert printed(capsys) == [{"par": None}]


def test_solve_reports_quality_on_request(file, capsys):
    call_command("puzzle_solve", file, "--quality")
    [answer] = printed(capsys)
    assert [point["met"] for point in answer["points"].values()] == [
        False,
        True,
        True,
        False,
        False,
    ]


def test_solve_prints_nothing_when_its_budget_runs_out(file, capsys):
    file.write_text(dump_puzzle(random_puzzle(85, 6)))
    with pytest.raises(CommandError, match="ran out of time") as caught:
        call_command("puzzle_solve", file, "--seconds", "0.000001")
    assert caught.value.returncode == 3
    assert printed(capsys) == []


@pytest.mark.parametrize("command", ["puzzle_solve", "puzzle_replay"])
def test_a_broken_or_missing_file_is_named(command, file):
    file.write_text(json.dumps(TRAP["puzzle"]).replace("F2", "F9"))
    with pytest.raises(CommandError, match=r"puzzle.json: defenders\[0\].square: Expected"):
        call_command(command, file)
    with pytest.raises(CommandError, match="Cannot read"):
        call_command(command, file.with_name("absent.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_replay_answers_each_line(encoding, file, feed, capsys):
    feed("\r\n\r\n".join(map(json.dumps, TRAP["attempts"])).encode(encoding))
    call_command("puzzle_replay", file)
    assert printed(capsys) == [attempt["expect"] for attempt in TRAP["attempts"]]


def test_replay_keeps_its_answers_in_step_after_an_unreadable_line(file, feed, capsys):
    twice = '{"placement": {"Cam": "D2", "Cam": "E2"}, "actions": []}'
    good = '{"placement": {"Cam": "D2"}, "actions": [7]}'
    feed("\n".join(["{oops", "[" * 5000, '{"actions": "pass"}', twice, good]).encode())
    with pytest.raises(CommandError, match="not attempts: 3"):
        call_command("puzzle_replay", file)
    assert [row["status"] for row in printed(capsys)] == ["bad_placement"] * 4 + ["playing"]


def test_generate_writes_good_puzzles_and_overwrites_nothing(tmp_path):
    path = tmp_path / "new.json"
    call_command("puzzle_generate", "--seed", "105", "--count", "2", "--par", "5", "-o", path)
    with pytest.raises(CommandError, match="File exists"):
        call_command("puzzle_generate", "-o", path)
    puzzles = read_puzzles(path.read_bytes())
    assert [puzzle.slug for puzzle in puzzles] == ["generated-105", "generated-106"]
    assert all(assess(puzzle).good for puzzle in puzzles)


@pytest.mark.parametrize(
    ("part", "text"),
    [("roomy", "roomy: 1 puzzles"), ("plain", "seed 0: par 3"), ("hardest", "seed 0: par 3")],
)
def test_the_benchmark_runs(part, text, capsys):
    call_command("puzzle_bench", "--only", part, "--count", "1", "--seconds", "1")
    assert text in capsys.readouterr().out
