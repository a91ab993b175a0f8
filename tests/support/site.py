"""A real `manage.py serve` on loopback, with a data folder of its own."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.support import ready_made
from tests.support.programs import Process, free_port

ROOT = Path(__file__).parents[2]
_COMMAND = (sys.executable, ROOT / "manage.py")
_DATABASE = "wallpass.sqlite3"
_BROWSER_SETTINGS = "tests.browser.settings"


def _migrate(folder):
    Site(folder).manage("migrate")
    return folder / "data" / _DATABASE


def _hash_static_files(folder):
    site = Site(folder, DJANGO_SETTINGS_MODULE=_BROWSER_SETTINGS)
    site.python("from config.runtime.static import collect_if_changed; collect_if_changed()")
    return folder / "data" / "static"


class Site:
    def __init__(self, folder, command=_COMMAND, **environment):
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            # Whatever the caller's shell says, a scratch site never touches a real one.
            **{name: value for name, value in os.environ.items() if "WALLPASS_" not in name},
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "WALLPASS_DATA_DIR": str(folder / "data"),
            "WALLPASS_MASTER_THINK_MS": "30",
            "WALLPASS_ADDRESS_LIMIT_FACTOR": "100",
            **environment,
        }
        self.server = None

    def process(self, *arguments):
        log = self.folder / f"{'-'.join(map(str, arguments[:2]))}.log"
        return Process([*self.command, *arguments], log, env=self.environment, cwd=self.folder)

    def start(self, *arguments, wait_for_master=True):
        self.server = self.process("serve", "--port", self.port, *arguments)
        self.server.start("Ctrl-C stops it")
        if wait_for_master and "Compiling Master" in self.server.output():
            self.server.wait_for_output("Master is ready", unless="Master could not start")
        return self

    def kill(self):
        self.server.kill()

    def stacks(self):
        self.server.child.send_signal(signal.SIGUSR1)
        time.sleep(0.5)
        return self.server.output()

    def restart(self, **environment):
        """As after a power cut: nothing gets the chance to tidy up."""
        self.kill()
        self.environment.update(environment)
        self.start()

    def manage(self, *arguments):
        """Run a command on this site's data and return what it printed."""
        done = subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        return self.manage("shell", "--verbosity", "0", "--command", code)

    def furnish(self):
        """Give a new site copies of what is slow to make. `start` alone makes them itself."""
        data = Path(self.environment["WALLPASS_DATA_DIR"])
        if self.command != _COMMAND or data != self.folder / "data" or data.exists():
            return self
        if not self.environment["DATABASE_URL"]:
            data.mkdir(mode=0o700, parents=True)
            shutil.copyfile(ready_made.get(_DATABASE, _migrate), data / _DATABASE)
        if self.environment["DJANGO_SETTINGS_MODULE"] == _BROWSER_SETTINGS:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copytree(ready_made.get("static", _hash_static_files), data / "static")
        return self

    def __enter__(self):
        return self.furnish().start()

    def __exit__(self, *error):
        self.kill()
