"""Fuzz each parser in a process of its own, and print one JSON line last."""

import argparse
import json
import os
import subprocess
import sys

import django

from games.engine.cache import compile_command, is_compiled
from tests.fuzz import runner


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("--only", choices=runner.TARGETS, action="append", help="default: all")
    parser.add_argument("--inputs", type=int, default=100_000, help="for each parser")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    names = options.only or runner.TARGETS
    if "engine" in names and not is_compiled():
        subprocess.run(compile_command(), check=True)
    _start_a_scratch_site()
    results = {}
    for name in names:
        results[name] = runner.run_capped(name, options.inputs, options.seed)
        print(name, results[name], file=sys.stderr, flush=True)
    passed = all(result["failures"] == 0 for result in results.values())
    caps = {"memory_cap_mb": runner.MEMORY_MB, "cpu_cap_s": runner.CPU_SECONDS}
    print(json.dumps({"passed": passed, "seed": options.seed, **caps, "parsers": results}))
    return 0 if passed else 1


def _start_a_scratch_site():
    # A maths library's threads would each reserve address space under the cap.
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", OPENBLAS_NUM_THREADS="1")
    django.setup()
    from django.core.management import call_command
    from django.db import connections

    call_command("migrate", verbosity=0)
    connections.close_all()


sys.exit(main())
