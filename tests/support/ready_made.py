"""Files that are slow to make, made once for all the processes of one run."""

import atexit
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from filelock import FileLock

_VARIABLE = "TESTS_READY_MADE"


def folder():
    """The first process to ask owns it, and those that it starts afterwards inherit it."""
    if _VARIABLE not in os.environ:
        os.environ[_VARIABLE] = mkdtemp(prefix="wallpass-ready-made-")
        atexit.register(shutil.rmtree, os.environ[_VARIABLE], ignore_errors=True)
    return Path(os.environ[_VARIABLE])


def get(name, make):
    """A file or folder to copy. `make` is given a scratch folder, and returns a path inside it."""
    path = folder() / name
    with FileLock(folder() / f"{name}.lock"):
        if not path.exists():
            with TemporaryDirectory(dir=folder()) as scratch:
                make(Path(scratch)).rename(path)
    return path
