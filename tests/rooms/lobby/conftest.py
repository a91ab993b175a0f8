import pytest

from tests.rooms.accounts.people import account, befriend


@pytest.fixture
def anna(db):
    return account("anna")


@pytest.fixture
def ben(anna):
    """Anna's friend."""
    ben = account("ben")
    befriend(anna, ben)
    return ben
