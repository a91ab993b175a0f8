"""Nothing that a release had under "What stays compatible" in docs/architecture.md has gone."""

import pytest

from tests.release import surface
from tests.release.compare import broken
from tests.release.corrections import uncorrected
from tests.release.release import RELEASES
from tests.support.site import ROOT


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_names_commands_variables_formats_and_the_engine(release, tmp_path):
    losses = broken(release.read("surface"), surface.without_a_server(ROOT, tmp_path))
    assert not losses, "\n".join(losses)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_routes_requests_sockets_metrics_and_logs(release, tmp_path):
    today = surface.on_a_server(release, ROOT, tmp_path)
    losses = uncorrected(release, broken(release.read("served"), today))
    assert not losses, "\n".join(losses)
