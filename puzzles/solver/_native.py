"""The kernel as machine code: where it is kept, and how it is loaded. Never imports Numba.

Numba's own cache takes half a second to load, which is longer than most searches. An object file
needs only LLVM's linker.
"""

import atexit
import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from puzzles.solver._kernel.layout import Memory

SYMBOL = "puzzle_advance"
_PACKAGE = Path(__file__).resolve().parent
_DIGEST_BYTES = hashlib.sha256().digest_size


@cache
def _file() -> Path:
    digest = hashlib.sha256(f"{sys.platform} {platform.machine()}".encode())
    for source in (_PACKAGE / "_compile.py", *sorted(_PACKAGE.glob("_kernel/*.py"))):
        digest.update(source.read_bytes())
    return _folder() / f"puzzle-solver-{digest.hexdigest()[:16]}"


def _folder() -> Path:
    usual = platformdirs.user_cache_dir("wallpass", appauthor=False)
    for folder in map(Path, filter(None, (os.environ.get("NUMBA_CACHE_DIR"), usual))):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder.resolve()
    # The file holds machine code, so it never goes where another user could have written.
    private = tempfile.mkdtemp(prefix="wallpass-solver-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private)


def read(file: Path) -> bytes | None:
    """The code in a file, unless it is missing or damaged."""
    with suppress(OSError):
        content = file.read_bytes()
        digest, code = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        if hashlib.sha256(code).digest() == digest:
            return code
    return None


def write(file: Path, code: bytes) -> None:
    file.write_bytes(hashlib.sha256(code).digest() + code)


def target_machine() -> Any:
    """Any processor of this kind, so that machines can share the file."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(opt=3, jit=True)


class Compiled:
    """The machine code, which lives as long as its linker does."""

    def __init__(self, code: bytes) -> None:
        import llvmlite.binding as llvm

        self._linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._linker.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._linker.finalize_object()
        prototype = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
        self._advance = prototype(self._linker.get_function_address(SYMBOL))

    def advance(self, m: Memory, steps: int) -> int:
        return int(self._advance(ctypes.addressof(ctypes.c_int64.from_buffer(m)), steps))


def load() -> Compiled | None:
    """None if the kernel has not been compiled yet."""
    code = read(_file())
    return Compiled(code) if code else None


def _command(*options: str) -> list[str]:
    code = "import sys; sys.path.insert(0, sys.argv[1]); from puzzles.solver._compile import main"
    arguments = [str(_PACKAGE.parents[1]), str(_file()), *options]
    return [sys.executable, "-P", "-c", f"{code}; main(*sys.argv[2:])", *arguments]


def start_compiler() -> subprocess.Popen[bytes]:
    """It may outlive this process by some seconds, so that the next one finds the code."""
    nowhere = subprocess.DEVNULL
    return subprocess.Popen(_command("background"), stdin=nowhere, stdout=nowhere, stderr=nowhere)


def compile_ahead() -> None:
    """Compile the search now, unless that has been done. Otherwise the first long solve does."""
    if read(_file()) is None:
        subprocess.run(_command(), check=True)
