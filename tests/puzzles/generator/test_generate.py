import io

import pytest
from django.core.management import CommandError, call_command

from puzzles.generator import generate
from puzzles.rules import content_hash, dump_puzzle, read_puzzle
from puzzles.solver import IDEAS, BudgetExceeded, assess, needed_ideas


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


def test_a_seed_with_no_theme_gives_what_it_gave_in_the_first_release():
    made = (generate(0), generate(100, par=5), generate(103, par=8))
    assert [content_hash(it)[:8] for it in made] == ["f06276a7", "545d33ff", "a1fd6537"]


@pytest.mark.parametrize("theme", IDEAS)
def test_a_theme_gives_a_good_puzzle_that_needs_it_and_hints_at_it(theme):
    puzzle = generate(1, par=6, theme=theme)
    assert read_puzzle(dump_puzzle(puzzle).encode()) == puzzle
    assert assess(puzzle).good
    assert theme in needed_ideas(puzzle)
    assert any(card.name in puzzle.hint for card in puzzle.attackers + puzzle.defenders)


def test_the_command_takes_a_theme_as_people_type_it():
    output = io.StringIO()
    call_command("puzzle_generate", "--theme=Return pass", "--par=4", verbosity=0, stdout=output)
    assert read_puzzle(output.getvalue().encode()) == generate(1, par=4, theme="return")
    with pytest.raises(CommandError, match="invalid choice: 'volley'"):
        call_command("puzzle_generate", "--theme=volley")
    with pytest.raises(CommandError, match="Par 4 needs --theme"):
        call_command("puzzle_generate", "--par=4")
