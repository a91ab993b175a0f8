import subprocess

import pytest

from games.engine import cache


@pytest.fixture(scope="session")
def compiled():
    if not cache.is_compiled():
        subprocess.run(cache.compile_command(), check=True)


@pytest.fixture(scope="session")
def master(compiled):
    """One instance for every test, as one serves every game on the site."""
    from games.engine.master import Master

    return Master()
