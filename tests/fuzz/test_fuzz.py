import json
import subprocess
import sys
from random import Random
from types import SimpleNamespace

from tests.fuzz import runner
from tests.support.site import ROOT


def test_a_short_run_finds_nothing_and_reaches_both_verdicts_of_each_parser():
    command = [sys.executable, "-m", "tests.fuzz", "--inputs", "500"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout.splitlines()[-1])["parsers"]
    assert list(results) == runner.TARGETS
    assert all(0 < each["accepted"] < each["inputs"] == 500 for each in results.values())


def test_a_crash_and_an_endless_loop_are_both_caught(monkeypatch):
    def check(case):
        while case == "loop":
            pass
        return 1 / len(case) > 0

    monkeypatch.setattr(runner, "CPU_SECONDS", 0.2)
    cases = iter(["sound", "", "loop"])
    target = SimpleNamespace(make=lambda random: next(cases), check=check)
    result = runner.fuzz(target, 3, Random(0))
    assert (result["accepted"], result["failures"]) == (1, 2)
