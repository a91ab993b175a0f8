import pytest

from puzzles.solver import compile_ahead


@pytest.fixture(scope="session", autouse=True)
def _compiled_solver():
    """Otherwise the first long search would leave a compiler running beside the other tests."""
    compile_ahead()
