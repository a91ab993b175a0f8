"""Where the compiled engine is kept, and how to fill that place. Never imports Numba."""

import atexit
import hashlib
import os
import platform
import shutil
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_MARKER = "compiled"
# The arguments hand over the parent's package and folder, whatever the working directory is.
_CHILD = (
    "import os, sys; sys.path.insert(0, sys.argv[1]); os.environ['NUMBA_CACHE_DIR'] = sys.argv[2]; "
    "from games.engine._compile import compile_all; compile_all()"
)


def is_compiled() -> bool:
    """Whether the cache holds this version of the engine, so that loading it takes a moment."""
    return (_folder() / _MARKER).exists()


def compile_command() -> list[str]:
    """The arguments of a process that compiles the whole engine into the cache and exits with 0."""
    return [sys.executable, "-P", "-c", _CHILD, str(_PACKAGE.parents[1]), str(_root())]


def _mark_compiled() -> None:
    _folder().mkdir(parents=True, exist_ok=True)
    (_folder() / _MARKER).touch()


@cache
def _folder() -> Path:
    return _root() / f"engine-{_fingerprint(_PACKAGE)}"


@cache
def _root() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for root in (chosen, platformdirs.user_cache_dir("wallpass", appauthor=False)):
        if root and _is_writable(Path(root)):
            return Path(root).resolve()
    # The cache holds machine code, so it never goes where another user could have written.
    private = tempfile.mkdtemp(prefix="wallpass-engine-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _fingerprint(package: Path) -> str:
    """Changes whenever Numba would compile afresh, and also for the edits that it overlooks."""
    facts = [str(package), sys.version, version("numba"), _processor()]
    facts += [os.environ.get(name, "") for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")]
    digest = hashlib.sha256("\n".join(facts).encode())
    for source in sorted(package.glob("*.py")):
        digest.update(f"{source.name} {source.stat().st_mtime}".encode() + source.read_bytes())
    return digest.hexdigest()[:16]


def _processor() -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        return platform.machine()
    return next((line for line in lines if line.startswith(("flags", "Features"))), "")
