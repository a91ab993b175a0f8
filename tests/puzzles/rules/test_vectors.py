import json
from pathlib import Path

import pytest

from puzzles.rules import dump_puzzle, parse_puzzle, read_puzzle, replay

LINES = (Path(__file__).parents[2] / "vectors/passing-puzzle.jsonl").read_text().splitlines()
VECTORS = [json.loads(line) for line in LINES]
each_vector = pytest.mark.parametrize("vector", VECTORS, ids=lambda v: v["puzzle"]["slug"])


@each_vector
def test_attempts_end_as_the_reference_says(vector):
    puzzle = parse_puzzle(vector["puzzle"])
    for attempt in vector["attempts"]:
        result = replay(puzzle, attempt["placement"], attempt["actions"])
        found = {"status": result.status, "moves": result.moves, "rejected": list(result.rejected)}
        assert found == attempt["expect"], attempt


@each_vector
def test_a_written_puzzle_reads_back_the_same(vector):
    puzzle = parse_puzzle(vector["puzzle"])
    assert read_puzzle(dump_puzzle(puzzle).encode()) == puzzle
