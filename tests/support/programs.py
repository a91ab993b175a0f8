"""Finding the programs that some tests need, and starting processes that end with the test."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress

import psutil
import pytest


def need(names, package, folders=()):
    """The path of the first of the programs that is installed; else skip, saying what to get."""
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} is missing: install {package} (apt-get install {package})")


def chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "Google Chrome"]
    # The shell without a window is several times quicker to open a page in.
    shell = shutil.which("chromium-headless-shell")
    return shell or need(names, "chromium", ["/Applications/Google Chrome.app/Contents/MacOS"])


def firefox():
    return need(
        ["firefox-esr", "firefox"], "firefox-esr", ["/Applications/Firefox.app/Contents/MacOS"]
    )


def free_port():
    """A closed connection lingers on it for a minute, so no other test is given it meanwhile."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=60):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Process:
    """A child in a process group of its own, with its output in a file."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = [str(word) for word in command], log, options
        self.child = None

    def start(self, ready):
        with self.log.open("w") as log:
            self.child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.options,
            )
        return self.wait_for_output(ready)

    def wait_for_output(self, text, unless=None):
        """The child is killed if it prints `unless` instead."""

        def is_running_well():
            return self.child.poll() is None and not (unless and unless in self.output())

        try:
            wait_for(lambda: text in self.output() or not is_running_well(), text, 400)
            assert is_running_well(), self.output()
        except BaseException:
            self.kill()
            raise
        return self

    def output(self):
        return self.log.read_text(errors="replace")

    def interrupt(self):
        """Press Ctrl-C and return the exit status."""
        os.killpg(self.child.pid, signal.SIGINT)
        return self.child.wait(30)

    def kill(self):
        """SIGKILL the child and its descendants, which may have left its process group."""
        if self.child.poll() is not None:
            return
        leader = psutil.Process(self.child.pid)
        leader.suspend()  # so that it starts no more of them
        descendants = leader.children(recursive=True)
        for process in [*descendants, leader]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.child.wait()
        wait_for(lambda: all(map(has_ended, descendants)), "killed processes to end")


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
