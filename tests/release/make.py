"""`python -m tests.release.make COMMIT` saves a release's data and surface, using its own code."""

import argparse
import gzip
import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.release import seen, surface
from tests.release.release import Release, site_at
from tests.release.story import Story
from tests.support.services import Postgres
from tests.support.site import ROOT

SECRET_KEY = "made-for-the-tests-and-no-secret-" + "0" * 20


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)


def write(release, name, value):
    """One line for each thing that was seen."""

    def lines(value, depth):
        if not (depth and isinstance(value, dict) and value):
            return json.dumps(value, ensure_ascii=False)
        indent = "\n" + " " * (3 - depth)
        members = (f"{json.dumps(key)}: {lines(each, depth - 1)}" for key, each in value.items())
        return "{" + indent + f",{indent}".join(members) + indent[:-1] + "}"

    (release.folder / f"{name}.json").write_text(lines(value, 2) + "\n", "utf-8")


def pack(release, name, content):
    (release.folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def save_data(release, code, scratch):
    # Before 10:00 UTC, when tomorrow begins somewhere and its daily can no longer be scheduled.
    morning = datetime.now(UTC).replace(hour=8, minute=0, second=0, microsecond=0)
    mornings = [morning - timedelta(days=back) for back in (3, 2, 1)]
    site = site_at(mornings[0], scratch, code, WALLPASS_ABANDON_SECONDS="1")
    (scratch / "data").mkdir()
    (scratch / "data" / "secret_key").write_text(SECRET_KEY)
    story = Story(site, mornings[0].date())
    for moment, day in zip(
        mornings, (story.first_day, story.second_day, story.last_day), strict=True
    ):
        site.command = site_at(moment, scratch, code).command
        with site:
            day()
    moment = mornings[-1] + timedelta(minutes=20)
    site.command = site_at(moment, scratch, code).command
    site.environment["WALLPASS_MASTER_THINK_MS"] = "60000"
    with story.open_sockets, site:
        story.last_moment()
    site.manage("backup", release.folder / "backup.zip")
    with closing(sqlite3.connect(scratch / "data" / "wallpass.sqlite3")) as database:
        database.execute("VACUUM")
    pack(release, "wallpass.sqlite3", (scratch / "data" / "wallpass.sqlite3").read_bytes())
    facts = {"moment": (moment + timedelta(minutes=5)).isoformat(), "secret_key": SECRET_KEY}
    write(release, "contents", facts | story.contents())


def save_postgres(release, code, scratch):
    with Postgres() as postgres:
        url = postgres.create_database("wallpass")
        release.put_backup(site_at(release.moment, scratch, code, DATABASE_URL=url))
        command = [postgres.bin / "pg_dump", "--no-owner", "--rows-per-insert=1000", url]
        dump = subprocess.run(command, capture_output=True, check=True).stdout
    statements = [line for line in dump.splitlines(True) if not line.startswith((b"\\", b"--"))]
    pack(release, "postgres.sql", b"".join(statements))


def save_seen(release, code, scratch):
    site = site_at(release.moment, scratch, code)
    release.put_database(site)
    with site:
        write(release, "seen", seen.look(release, release.players(site)))


def save_surface(release, code, scratch):
    write(release, "surface", surface.without_a_server(code, scratch))
    write(release, "served", surface.on_a_server(release, code, scratch))


STEPS = {"data": save_data, "postgres": save_postgres, "seen": save_seen, "surface": save_surface}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--only", choices=STEPS, nargs="+", default=list(STEPS))
    arguments = parser.parse_args()
    release = Release(arguments.commit)
    if "data" in arguments.only and release.folder.exists():
        parser.error(f"{release.folder} exists. A release's data is made once.")
    with tempfile.TemporaryDirectory() as folder:
        (code := Path(folder) / "code").mkdir()
        check_out(arguments.commit, code)
        release.folder.mkdir(exist_ok=True)
        for name in arguments.only:
            print(f"Saving {name} ...", flush=True)
            (scratch := Path(folder) / name).mkdir()
            STEPS[name](release, code, scratch)


if __name__ == "__main__":
    main()
