import os
import subprocess
import sys
from pathlib import Path

from games.engine import cache

ROOT = Path(__file__).parents[3]
WHERE = "from games.engine import cache; print(cache._folder().parent, cache.is_compiled())"


def python(code, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.check_output(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, text=True
    ).split()


def test_a_second_process_loads_the_cache_and_searches_alike(master):
    result = master.search(["e2"], nodes=5000)
    printed = python(
        "from games.engine import _root, master;"
        "r = master.Master().search(['e2'], nodes=5000);"
        "print(r.move, r.score, len(_root.think.stats.cache_misses))"
    )
    assert printed == [result.move, str(result.score), "0"]


def test_the_compile_command_works_from_any_folder(compiled, tmp_path):
    (tmp_path / "games.py").write_text("raise SystemExit(3)")
    (cache._folder() / cache._MARKER).unlink()
    assert subprocess.run(cache.compile_command(), cwd=tmp_path, check=False).returncode == 0
    assert cache.is_compiled()


def test_asking_about_the_cache_does_not_import_numba():
    code = f"{WHERE}; cache.compile_command(); import sys; print('numba' in sys.modules)"
    assert python(code)[-1] == "False"


def test_the_cache_is_where_the_environment_says(tmp_path):
    assert python(WHERE, NUMBA_CACHE_DIR=tmp_path) == [str(tmp_path.resolve()), "False"]


def test_with_nowhere_to_write_a_private_folder_is_used_and_removed(tmp_path):
    (blocked := tmp_path / "file").touch()
    places = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"), blocked / "below")
    folder, _, mode = python(f"{WHERE}; print(oct(cache._root().stat().st_mode)[-3:])", **places)
    assert Path(folder).name.startswith("wallpass-engine-")
    assert mode == "700"
    assert not Path(folder).exists()


def test_an_edit_to_any_module_changes_the_folder(tmp_path):
    source = tmp_path / "_maze.py"
    source.write_text("A = 1")
    before, times = cache._fingerprint(tmp_path), source.stat()
    source.write_text("A = 2")
    os.utime(source, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert cache._fingerprint(tmp_path) != before
