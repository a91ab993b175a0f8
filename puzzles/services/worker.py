"""What a worker does with a job: run it in a child process, and store what comes back."""

import json
import logging
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from django.db import transaction

from puzzles.models import Job
from puzzles.services import Json, authoring, hints, jobs, restock

LIMITS: dict[str, dict[str, float]] = {
    Job.Kind.HINT: {"seconds": 20, "megabytes": 512, "nice": 10},
    Job.Kind.SOLVE: {"seconds": 60, "megabytes": 1024, "nice": 19},
    Job.Kind.GENERATE: {"seconds": 240, "megabytes": 1024, "nice": 19},
    Job.Kind.RESTOCK: {"seconds": 120, "megabytes": 1024, "nice": 19},
}
COMMAND = [sys.executable, "-m", "puzzles._solver_process"]
# The child keeps to its budget itself, in each of a solve's five stages. This is the backstop.
_STAGES, _GRACE_SECONDS = 5, 10

_STORE_ANSWER = {
    Job.Kind.HINT: hints.store_answer,
    Job.Kind.SOLVE: authoring.store_solution,
    Job.Kind.GENERATE: authoring.store_generated,
    Job.Kind.RESTOCK: restock.store,
}
_log = logging.getLogger(__name__)


def run_next(queue_name: str) -> bool:
    """Run one job. False if none is waiting."""
    queue = jobs.QUEUES[queue_name]
    job = queue.claim()
    if job is None:
        return False
    with queue.serving(job):
        answer = _ask_child(job)
    if answer is None:
        job.give_up()
    else:
        with transaction.atomic():
            _STORE_ANSWER[Job.Kind(job.kind)](job, answer)
    return True


def _ask_child(job: Job) -> Json | None:
    """The child's answer; None if it died, or the job was cancelled."""
    limits = LIMITS[job.kind]
    root, pipe = Path(__file__).parents[2], subprocess.PIPE
    with tempfile.TemporaryFile() as question:
        question.write(json.dumps({**job.question, **limits}).encode())
        question.seek(0)
        command = [*COMMAND, job.kind]
        with subprocess.Popen(command, stdin=question, stdout=pipe, stderr=pipe, cwd=root) as child:
            try:
                return _wait(job, child, limits["seconds"] * _STAGES + _GRACE_SECONDS)
            finally:
                child.kill()


def _wait(job: Job, child: subprocess.Popen[bytes], seconds: float) -> Json | None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            output, errors = child.communicate(timeout=1)
        except subprocess.TimeoutExpired:
            if not job.renew():
                return None
            continue
        if child.returncode == 0:
            return _merged_answer(output)
        last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
        _log.warning("%s ended with status %s. %s", job, child.returncode, last_line)
        return None
    child.kill()
    return _merged_answer(child.communicate()[0]) | {"exhausted": True}


def _merged_answer(output: bytes) -> Json:
    whole_lines = output.split(b"\n")[:-1]
    return {key: value for line in whole_lines for key, value in json.loads(line).items()}
