"""Compiling Master's engine, with progress."""

import io
import subprocess
import sys
import tempfile
import time

from django.conf import settings
from django.core.management.base import CommandError, OutputWrapper

from config.runtime.logs import tell
from games.engine.cache import compile_command, is_compiled


def compile_engine(out: OutputWrapper) -> None:
    """Fill the engine's cache in a child process: the compiler's memory ends with it."""
    if is_compiled():
        return
    news = "Compiling Master's engine, once for this version "
    if settings.LOG_FORMAT == "json":
        tell(out, news)
        out = OutputWrapper(io.StringIO())  # Dots of progress have no place in a log.
    out.write(news, ending="")
    started = time.monotonic()
    with tempfile.TemporaryFile("w+") as log:
        child = subprocess.Popen(compile_command(), stdout=log, stderr=log)
        try:
            while child.poll() is None:
                out.write(".", ending="")
                out.flush()
                time.sleep(1)
        finally:
            child.kill()
            out.write(f" {time.monotonic() - started:.0f} s")
        if child.returncode:
            log.seek(0)
            sys.stderr.write(log.read())
            raise CommandError("Master's engine did not compile.")
