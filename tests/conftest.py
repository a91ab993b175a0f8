import gc
import os

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from tests.support import ready_made

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# NumPy's threads would spin in every process, while the other tests need the cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Every test here is slow. They start in this order, so that no long one is left for the end.
SLOW = (
    "tests/browser/test_accessibility.py",
    "tests/service/",
    "tests/config/test_packaging.py",
    "tests/browser/",
    "tests/release/",
    "tests/load/",
    "tests/deploy/",
    "tests/games/engine/",
    "tests/config/",
    "tests/games/training/",
    "tests/games/analysis/test_with_master.py",
    "tests/fuzz/",
    "tests/puzzles/solver/test_against_plain_search.py",
    "tests/puzzles/solver/test_commands.py",
    "tests/puzzles/solver/test_engine.py",
    "tests/puzzles/generator/",
    "tests/puzzles/web/test_admin.py",
    "tests/puzzles/web/test_admin_parameters.py",
    "tests/puzzles/web/test_bulk.py",
    "tests/rooms/test_fair_share.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "pixels: takes screenshots, so its browser must draw")
    ready_made.folder()  # Before the workers start, so that they share it.


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the list of tests last to the end, so searching them for garbage is waste."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Mark the slow tests, put them first, and say which tests must stay on one worker."""
    ranks = {}
    for item in items:
        group = file = item.nodeid.partition("::")[0]
        ranks[item] = next((n for n, path in enumerate(SLOW) if file.startswith(path)), len(SLOW))
        if ranks[item] < len(SLOW):
            item.add_marker("slow")
        if empties_the_database(item):
            # They stay where pytest-django puts them: after the tests that need the catalogue.
            group, ranks[item] = "transactions", len(SLOW)
        elif file.startswith("tests/service/"):
            group = "tests/service"
        item.add_marker(pytest.mark.xdist_group(group))
    yield
    items.sort(key=ranks.get)


def empties_the_database(item):
    mark = item.get_closest_marker("django_db")
    return "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction"))


@pytest.fixture(autouse=True)
def _fresh_limits():
    """Ids are used again from test to test, so their counts would add up."""
    cache.clear()


@pytest.fixture(autouse=True)
def _default_language():
    """A test client's request leaves its language active in the thread that runs every test."""
    yield
    translation.deactivate()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every program is installed, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr}"
    return report
