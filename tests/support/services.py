"""A PostgreSQL and a Redis of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from tests.support.programs import Process, free_port, need
from tests.support.site import Site


class Postgres:
    @staticmethod
    def programs():
        folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        return Path(need(["initdb"], "postgresql", folders)).resolve().parent

    def __init__(self, durable=False):
        self.bin = self.programs()
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="wallpass-postgres-")), free_port()
        # PostgreSQL refuses to run as root.
        as_user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if as_user:
            shutil.chown(self.folder, **as_user)
        data = self.folder / "data"
        initdb = [
            self.bin / "initdb",
            "-D",
            data,
            "-U",
            "wallpass",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "-N",
        ]
        subprocess.run(initdb, check=True, capture_output=True, cwd=self.folder, **as_user)
        command = [self.bin / "postgres", "-D", data, "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", self.folder, "-c", f"fsync={durable}", "-c", "lc_messages=C"]
        self.process = Process(command, self.folder / "log", cwd=self.folder, **as_user)

    def start(self):
        self.process.start("ready to accept connections")

    def url(self, name):
        return f"postgres://wallpass@127.0.0.1:{self.port}/{name}"

    def create_database(self, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return self.url(name)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis:
    """It saves nothing, so a restart empties it."""

    @staticmethod
    def program():
        return need(["redis-server", "valkey-server"], "redis-server")

    def __init__(self, folder):
        port = free_port()
        command = [self.program(), "--save", ""]
        command += ["--bind", "127.0.0.1", "--port", port]
        self.process = Process(command, folder / "redis.log", cwd=folder)
        self.url = f"redis://127.0.0.1:{port}/0"

    def start(self):
        self.process.start("Ready to accept connections")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.process.kill()


@contextmanager
def full_stack(folder, durable=False, **environment):
    """A `serve` on PostgreSQL and Redis. It has no worker of its own."""
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder))
        postgres = stack.enter_context(Postgres(durable))
        database = postgres.create_database("wallpass")
        site = Site(folder, DATABASE_URL=database, REDIS_URL=redis.url, **environment)
        site.postgres, site.redis = postgres, redis
        yield stack.enter_context(site)


@contextmanager
def worker(site, queue="master", concurrency=1):
    process = site.process("worker", queue, "--concurrency", concurrency).start(" ready.")
    try:
        yield process
    finally:
        process.kill()
