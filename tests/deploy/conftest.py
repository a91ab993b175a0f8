import pytest

from tests.deploy.deployment import Deployment
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def deployment(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("deployment")
    with (
        Redis(folder) as redis,
        Deployment(folder, postgres, redis) as deployment,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("SSL_CERT_FILE", str(deployment.certificate))
        yield deployment
