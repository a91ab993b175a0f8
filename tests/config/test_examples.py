import doctest

import pytest

import games.records
import games.rules
from tests.support.site import ROOT


@pytest.mark.parametrize("module", [games.rules, games.records])
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_the_example_in_the_readme_runs():
    failed, attempted = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert (failed, attempted > 0) == (0, True)
