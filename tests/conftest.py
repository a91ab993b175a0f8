import os

import pytest
from django.core.cache import cache
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_limits():
    """Ids are used again from test to test, so their counts would add up."""
    cache.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every program is installed, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CI does not allow: {report.longrepr}"
    return report
