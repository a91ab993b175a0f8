import json
import subprocess
import sys

import pytest

from tests.support.services import Postgres, Redis
from tests.support.site import ROOT

PROMISES = ["lost_moves", "doubled_moves", "broken_games", "stuck_games", "rating_faults"]


def fault_run(*arguments):
    command = [sys.executable, "-m", "tests.load.faults", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout.splitlines()[-1])


@pytest.fixture
def _servers_installed():
    Postgres.programs()
    Redis.program()


@pytest.mark.usefixtures("_servers_installed")
def test_nothing_is_lost_when_each_kind_of_process_is_killed():
    _status, report = fault_run("--faults", "5", "--seed", "7")
    assert report["by_kind"] == dict.fromkeys(["daphne", "worker", "redis", "postgres", "serve"], 1)
    assert [report[promise] for promise in (*PROMISES, "clients_out_of_step")] == [0] * 6, report
    assert (report["lost_web_pushes"], report["lost_mails"]) == (0, 0)
    assert min(report[count] for count in ("acknowledged_moves", "web_pushes", "mails")) >= 5


def test_a_planted_loss_fails_the_run():
    status, report = fault_run("--faults", "1", "--plant")
    assert (status, report["ok"], report["lost_moves"]) == (1, False, 1)
