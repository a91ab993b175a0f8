"""`serve` as a user starts it: SQLite, and Celery inside the one process."""

import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from config.management.commands.serve import _allow_hosts
from config.runtime import network
from config.settings.environment import stored_secret_key
from tests.support.programs import free_port, wait_for
from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor


def failure(site, *arguments):
    done = subprocess.run(
        [*site.command, *map(str, arguments)], env=site.environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_a_restart_in_mid_thought_loses_nothing_and_ctrl_c_stops_everything(tmp_path):
    with Site(tmp_path, WALLPASS_MASTER_THINK_MS="600000") as site:
        assert f"Wallpass is at {site.url}/" in site.server.output()
        key = tmp_path / "data" / "secret_key"
        first_key = key.read_text()
        assert stat.S_IMODE(key.stat().st_mode) == 0o600
        player = Visitor(site.url)
        room = player.new_room("computer")
        with player.socket(room) as line:
            assert line.command("move", ply=0, move="e3h")["type"] == "ack"
        with pytest.raises(HTTPError, match="400"):
            player.get("/", Host="elsewhere.example")
        for port in (site.port, 0):
            assert "already running" in failure(site, "serve", "--port", port)
        with_redis = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0")
        assert "already running" in failure(with_redis, "serve", "--port", 0)
        assert site.server.interrupt() == 0
        assert "Traceback" not in site.server.output()

        site.restart(WALLPASS_MASTER_THINK_MS="20")
        with player.socket(room) as line:
            assert line.seats == [0]
            wait_for(lambda: line.snapshot()["game"]["ply"] == 2, "Master's reply")
            assert line.snapshot()["game"]["moves"][0] == "e3h"
        assert key.read_text() == first_key


def test_a_restart_too_quick_to_count_as_an_outage_asks_master_again(tmp_path):
    with Site(tmp_path, WALLPASS_MASTER_THINK_MS="600000") as site:
        player = Visitor(site.url)
        room = player.new_room("computer")
        with player.socket(room) as line:
            assert line.command("move", ply=0, move="e3h")["type"] == "ack"
        site.kill()
        code = "import config.cli, datetime, django; django.setup(); import rooms.services.outages"
        code += "; rooms.services.outages._OUTAGE = datetime.timedelta(hours=1); config.cli.main()"
        site.command = (sys.executable, "-c", code)
        site.restart(WALLPASS_MASTER_THINK_MS="20")
        with player.socket(room) as line:
            wait_for(lambda: line.snapshot()["game"]["ply"] == 2, "Master's reply")


@pytest.mark.parametrize("content", [b"", b" \n", bytes(67)])
def test_an_empty_secret_key_is_replaced_once(tmp_path, capsys, content):
    (path := tmp_path / "secret_key").write_bytes(content)
    with ThreadPoolExecutor(4) as threads:
        (key,) = set(threads.map(stored_secret_key, [tmp_path] * 4))
    assert len(set(key)) > 20
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (key, 0o600)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"{path} was empty")


def test_a_secret_key_that_cannot_be_read_gets_one_line_and_is_kept(tmp_path):
    site, path = Site(tmp_path), tmp_path / "data" / "secret_key"
    path.mkdir(parents=True)
    assert f"Cannot read or make {path}" in failure(site, "serve", "--port", 0)
    assert f"Cannot read or make {path}" in failure(site, "backup", tmp_path / "backup.zip")
    path.rmdir()
    path.write_bytes(b"\xff\xfe")
    assert f"{path} must be text" in failure(site, "serve", "--port", 0)
    assert path.read_bytes() == b"\xff\xfe"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_is_not_lost_while_twisted_starts(tmp_path, name):
    code = f"""
import signal, daphne.server, config.cli
from twisted.internet import reactor
reactor.addSystemEventTrigger("before", "startup", signal.raise_signal, signal.{name})
config.cli.main()
"""
    # With a Redis to use, it loads no engine.
    site = Site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}/0").furnish()
    command = [sys.executable, "-c", code, "serve", "--port", "0"]
    done = subprocess.run(command, env=site.environment, cwd=ROOT, capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.endswith(b"Stopped.\n")) == (0, True)


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in failure(Site(tmp_path), "serve", "--port", port)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WALLPASS_MASTER_THINK_MS", "soon"),
        ("WALLPASS_DEBUG", "maybe"),
        ("WALLPASS_PUBLIC_URL", "example.org"),
        ("WALLPASS_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "nonsense"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    assert name in failure(Site(tmp_path, **{name: value}), "serve", "--port", 0)


@pytest.mark.parametrize(
    ("hosts", "public", "is_told"),
    [([], "", False), ([".example.org"], "", True), (["*"], "https://example.org", False)],
)
def test_a_site_with_other_names_is_told_to_set_its_address(settings, hosts, public, is_told):
    settings.ALLOWED_HOSTS, settings.NAMED_HOSTS, settings.PUBLIC_URL = [], hosts, public
    assert any("WALLPASS_PUBLIC_URL" in line for line in _allow_hosts("127.0.0.1", 8000)) == is_told


def test_listening_everywhere_admits_the_machines_own_addresses(settings, monkeypatch):
    settings.ALLOWED_HOSTS, settings.NETWORK_URL = [], ""
    monkeypatch.setattr(network, "network_addresses", lambda: ["192.0.2.7", "192.0.2.8"])
    assert "On your network: http://192.0.2.7:8000/" in _allow_hosts("0.0.0.0", 8000)
    assert {"192.0.2.7", "192.0.2.8"} <= set(settings.ALLOWED_HOSTS)
    assert "*" not in settings.ALLOWED_HOSTS
    assert settings.NETWORK_URL == "http://192.0.2.7:8000"
