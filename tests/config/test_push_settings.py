import runpy
import stat

import pytest

from config.settings import push, push_key


@pytest.fixture
def load(monkeypatch):
    """The settings of a process that starts with this data folder and these variables."""

    def load(folder, **variables):
        with monkeypatch.context() as patch:
            for name, value in {"DATA_DIR": str(folder), **variables}.items():
                patch.setenv(f"WALLPASS_{name}", value)
            return runpy.run_path(push.__file__)

    return load


def test_processes_that_share_only_the_secret_key_agree_on_the_push_key(load, tmp_path):
    first, second, other_site = (
        load(tmp_path / name, SECRET_KEY=key)["PUSH_KEY"]
        for name, key in {"a": "ours", "b": "ours", "c": "theirs"}.items()
    )
    assert first == second != other_site


def test_the_stored_key_is_private_and_outlives_the_secret_key(load, tmp_path):
    key = load(tmp_path)["PUSH_KEY"]
    push_key.keep(tmp_path, key)
    assert stat.S_IMODE((tmp_path / "push_key").stat().st_mode) == 0o600
    assert load(tmp_path, SECRET_KEY="a new one")["PUSH_KEY"] == key
    assert load(tmp_path, PUSH_KEY="B" * 43)["PUSH_KEY"] == "B" * 43


@pytest.mark.parametrize("key", ["short", "A" * 43, "_" * 43, "é" * 43])
def test_a_key_that_is_none_stops_the_start(load, tmp_path, key):
    with pytest.raises(SystemExit, match="WALLPASS_PUSH_KEY must be"):
        load(tmp_path, PUSH_KEY=key)
    (tmp_path / "push_key").write_text(key)
    with pytest.raises(SystemExit, match="Delete it"):
        load(tmp_path)


def test_the_operator_adds_hosts_by_name(load, tmp_path):
    usual = load(tmp_path)["PUSH_HOSTS"]
    more = load(tmp_path, PUSH_HOSTS="Push.example.org:443, *.example.net:8443")["PUSH_HOSTS"]
    assert more == [*usual, "push.example.org", "*.example.net:8443"]
    for hosts in ("*", "https://push.example.org", "push.example.org/path"):
        with pytest.raises(SystemExit, match="WALLPASS_PUSH_HOSTS must be"):
            load(tmp_path, PUSH_HOSTS=hosts)
