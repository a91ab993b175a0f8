import pytest

from puzzles.generator import generate
from puzzles.rules import dump_puzzle, read_puzzle
from puzzles.solver import BudgetExceeded, assess


@pytest.mark.parametrize(("seed", "par"), [(100, 5), (101, 6), (102, 7), (103, 8)])
def test_a_generated_puzzle_is_valid_and_good(seed, par):
    puzzle = generate(seed, par=par)
    assert read_puzzle(dump_puzzle(puzzle).encode()) == puzzle
    quality = assess(puzzle)
    assert quality.good
    assert quality.analysis.par == par


def test_the_seed_alone_decides_the_puzzle():
    assert generate(500, par=5) == generate(500, par=5)
    assert generate(500, par=5).attackers != generate(-500, par=5).attackers


def test_progress_counts_up_to_five_points():
    reports = []
    generate(100, par=5, progress=lambda *report: reports.append(report))
    assert [tried for tried, _ in reports] == list(range(1, len(reports) + 1))
    assert reports[-1][1] == 5


def test_generation_stops_at_its_time_limit():
    with pytest.raises(BudgetExceeded, match="time"):
        generate(1, seconds=-1)


def test_a_par_that_no_good_puzzle_has_is_refused():
    with pytest.raises(ValueError, match="5 to 9"):
        generate(1, par=4)
