"""Backing up, restoring, and moving from SQLite to PostgreSQL, with the real commands."""

import shutil
import signal
import stat
import subprocess
from types import SimpleNamespace
from zipfile import ZipFile

import psycopg
import pytest

from config.backup import interrupts
from tests.deploy.stored import in_postgres, in_sqlite, typed_like
from tests.support.programs import wait_for
from tests.support.site import ROOT, Site
from tests.support.visitor import Visitor

PASSWORD = "over the wall"
# A running site keeps writing these.
RESTLESS = {"rooms_pulse", "rooms_node"}


def refusal(site, *arguments, **environment):
    command, environment = [*site.command, *arguments], {**site.environment, **environment}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def stop_half_way(site, arguments, folder, draft, number):
    """Send the signal once the command's temporary files exist. It must leave none."""
    command = [*site.command, *arguments]
    options = {"env": site.environment, "cwd": site.folder, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as child:
        try:
            wait_for(lambda: list(folder.glob(draft)), draft)
            child.send_signal(number)
            assert (child.wait(60), child.stderr.read()) == (128 + number, "")
        finally:
            child.kill()
    assert list(folder.glob(".*")) == []


def keys_of(site):
    return [(site.folder / "data" / name).read_text() for name in ("secret_key", "push_key")]


@pytest.fixture(scope="module")
def old(tmp_path_factory, postgres):
    """A SQLite site that has been played on, backed up while it ran, and killed."""
    folder = tmp_path_factory.mktemp("old")
    old = SimpleNamespace(backup=folder / "backup.zip", new_url=postgres.create_database("moved"))
    with Site(folder, PYTHONPATH=str(ROOT)) as old.site:
        old.anna = anna = Visitor(old.site.url)
        anna.post("/accounts/signup/", username="anna", password1=PASSWORD, password2=PASSWORD)
        old.room = anna.new_room("local")
        with anna.socket(old.room) as line:
            line.command("move", ply=0, move="e2")
        old.site.python("from tests.deploy.population import populate; populate()")
        old.site.manage("backup", old.backup)
        old.while_running = [
            refusal(old.site, "restore", "--replace", old.backup),
            refusal(old.site, "move_to_postgres", DATABASE_URL=old.new_url),
        ]
    return old


@pytest.fixture(scope="module")
def moved(old):
    """Its data folder is named relative to where the command runs."""
    site = Site(old.site.folder, DATABASE_URL=old.new_url, WALLPASS_DATA_DIR="data")
    site.manage("move_to_postgres")
    return site


def test_a_running_site_is_neither_overwritten_nor_moved(old):
    assert all("Stop it first" in line for line in old.while_running)


def test_a_backup_of_a_running_sqlite_site_restores_over_a_ruined_file(old, tmp_path):
    assert stat.S_IMODE(old.backup.stat().st_mode) == 0o600
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "wallpass.sqlite3").write_text("ruined" * 1000)
    site = Site(tmp_path)
    site.manage("restore", "--replace", old.backup)
    (tables, counters), (wanted, wanted_counters) = in_sqlite(tmp_path), in_sqlite(old.site.folder)
    assert set(tables) == set(wanted)
    for name in set(wanted) - RESTLESS:
        assert tables[name] == wanted[name], name
    assert counters == wanted_counters
    assert keys_of(site) == keys_of(old.site)
    (kept,) = (tmp_path / "data").glob("wallpass.sqlite3.before-*[0-9]")
    assert kept.read_text().startswith("ruined")


def test_the_move_to_postgresql_keeps_every_row_and_counter(old, moved):
    (before, counters), (after, new_counters) = in_sqlite(old.site.folder), in_postgres(old.new_url)
    assert typed_like(before, after) == after
    assert new_counters == counters
    assert counters["accounts_player"] > after["accounts_player"][-1]["id"]
    assert any(move["played_at"].microsecond % 1000 for move in after["rooms_move"])
    assert [review["analysis"]["marks"] != [] for review in after["review_review"]] == [True] * 2
    assert sum(map(bool, after.values())) >= 29


def test_a_postgresql_backup_restores_whole_or_not_at_all(old, moved, postgres, tmp_path):
    moved.manage("backup", backup := tmp_path / "backup.zip")
    wanted, url = in_postgres(old.new_url), postgres.create_database("restored")
    site = Site(tmp_path, DATABASE_URL=url)
    site.manage("migrate")  # A site that has only been started is not in use.
    site.manage("restore", backup)
    assert (in_postgres(url), keys_of(site)) == (wanted, keys_of(old.site))

    assert "--replace" in refusal(site, "restore", backup)
    with ZipFile(backup) as whole, ZipFile(cut := tmp_path / "cut.zip", "w") as damaged:
        for name in whole.namelist():
            lines = whole.read(name).splitlines(keepends=True)
            damaged.writestr(name, b"".join(lines[:-1] if "rooms_move" in name else lines))
    assert "rooms_move" in refusal(site, "restore", "--replace", cut)
    assert in_postgres(url) == wanted


def test_after_the_move_a_player_is_still_signed_in_and_plays_on(old, moved):
    moved.port, moved.url = old.site.port, old.site.url
    with moved, old.anna.socket(old.room) as line:
        assert "anna" in old.anna.get("/accounts/")
        assert line.command("move", ply=1, move="e8")["type"] == "ack"
        assert line.snapshot()["game"]["moves"] == ["e2", "e8"]
        assert old.anna.new_room("online").startswith("/room/")


def test_a_site_is_seen_from_another_machine_whatever_its_clock_has_done(old, postgres, tmp_path):
    url = postgres.create_database("stepped")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with Site(tmp_path, DATABASE_URL=url), psycopg.connect(url, autocommit=True) as database:
        for command in (
            ["restore", "--replace", old.backup],
            ["backup", "--final", tmp_path / "b"],
        ):
            # What the site finds when its clock has stepped back a day.
            step = "UPDATE rooms_pulse SET at = now() + interval '1 day'"
            wait_for(lambda step=step: database.execute(step).rowcount, "a pulse")
            assert "Stop it first" in refusal(Site(elsewhere, DATABASE_URL=url), *command)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_backup_that_is_stopped_leaves_nothing(old, moved, tmp_path, number):
    with psycopg.connect(old.new_url) as database:
        database.execute("LOCK TABLE rooms_move")
        stop_half_way(moved, ["backup", tmp_path / "backup.zip"], tmp_path, ".backup-*/*", number)
    assert list(tmp_path.iterdir()) == []


def test_a_restore_that_is_stopped_leaves_the_old_database_and_nothing_else(old, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "wallpass.sqlite3").write_text("ruined" * 1000)
    arguments = ["restore", "--replace", old.backup]
    stop_half_way(Site(tmp_path), arguments, data, ".restore-*/*", signal.SIGTERM)
    assert (data / "wallpass.sqlite3").read_text() == "ruined" * 1000


def test_a_move_that_is_stopped_leaves_nothing(old, postgres):
    site = Site(old.site.folder, DATABASE_URL=postgres.create_database("stopped"))
    stop_half_way(site, ["move_to_postgres"], site.folder / "data", ".move-*", signal.SIGTERM)


SIGNAL_IN_A_FINALIZER = """
import signal, weakref
from django.core.management import call_command
from config.backup import schema
last_id, set_last_id = schema.last_id, schema.set_last_id
def stop():
    weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
schema.last_id = lambda *args: stop() or last_id(*args)
schema.set_last_id = lambda *args: stop() or set_last_id(*args)
call_command(*{arguments})
"""


def test_a_signal_stops_a_command_even_where_python_would_swallow_an_exception(old, postgres):
    site = Site(old.site.folder, DATABASE_URL=postgres.create_database("finalized"))
    site.manage("restore", old.backup)
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database:
        assert database.execute("DELETE FROM rooms_move").rowcount
        for arguments in (["backup", "stopped.zip"], ["restore", "--replace", str(old.backup)]):
            code = SIGNAL_IN_A_FINALIZER.format(arguments=arguments)
            command = [*site.command, "shell", "--command", code]
            options = {"env": site.environment, "cwd": site.folder, "capture_output": True}
            done = subprocess.run(command, **options)
            assert (done.returncode, done.stderr) == (128 + signal.SIGTERM, b"")
        assert database.execute("SELECT count(*) FROM rooms_move").fetchone() == (0,)
    assert [*site.folder.glob(".*"), *site.folder.glob("stopped.zip")] == []


def test_a_signal_is_ignored_under_nohup_and_in_the_last_steps():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN), signal.getsignal(signal.SIGTERM)
    try:
        with interrupts.exit_cleanly():
            signal.raise_signal(signal.SIGHUP)
            interrupts.ignore()
            signal.raise_signal(signal.SIGTERM)
        assert signal.getsignal(signal.SIGTERM) == before[1]
    finally:
        signal.signal(signal.SIGHUP, before[0])


def test_a_backup_of_an_older_version_is_migrated(old, tmp_path):
    site = Site(tmp_path)
    site.manage("migrate", "auth", "0003")
    site.manage("backup", tmp_path / "older.zip")
    site.manage("restore", "--replace", tmp_path / "older.zip")
    tables, _counters = in_sqlite(tmp_path)
    assert set(tables) == set(in_sqlite(old.site.folder)[0])
    assert tables["puzzles_puzzle"]


def test_a_wrong_file_or_key_gets_one_line(old, tmp_path):
    site = Site(tmp_path)
    shutil.copy(__file__, tmp_path / "notes.txt")
    assert "not a backup" in refusal(site, "restore", tmp_path / "notes.txt")
    assert "signed out" in refusal(site, "restore", old.backup, WALLPASS_SECRET_KEY="another")
    assert "no push" in refusal(site, "restore", old.backup, WALLPASS_PUSH_KEY="B" * 43)
    assert "exists already" in refusal(old.site, "backup", old.backup)
