import subprocess
import sys

from django.conf import settings

from tests.support.site import ROOT, Site


def test_no_sweep_makes_more_queries_for_waiting_games(tmp_path):
    database = tmp_path / "real.sqlite3"
    site = Site(tmp_path, DATABASE_URL=f"sqlite:///{database}")
    command = [sys.executable, ROOT / "manage.py", "sweep_bench", "--games", "300", "--runs", "1"]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert "300 open slow games" in done.stdout, done.stderr
    rows = {line.split()[0]: line.split() for line in done.stdout.splitlines() if line}
    for sweep in settings.SWEEPS:
        without, among_many = rows[sweep][3:5]
        assert without == among_many, sweep
    assert not database.exists()
