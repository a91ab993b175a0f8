import pytest

from tests.support.history import account


@pytest.fixture
def ann(db):
    return account("Ann")


@pytest.fixture
def bob(db):
    return account("Bob")
