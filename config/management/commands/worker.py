"""`worker`: a Celery worker of its own, on Redis."""

import logging
import os
from argparse import ArgumentParser
from typing import Any

from celery.signals import setup_logging, worker_process_init
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.celery import app
from config.runtime import engine_compiler
from config.runtime.logs import write_status
from config.runtime.workers import ENGINE_QUEUES
from games.engine.cache import is_compiled
from rooms.services import master_status, master_turns

# On a machine that they share, the system gives the CPU to live replies first.
_REVIEWS_NICENESS = 10
# A site that was set up before there was a `notices` worker still sends its pushes and mail.
_QUEUES_OF = {"puzzles": "puzzles,notices"}


class Command(BaseCommand):
    help = "Run a Celery worker for one queue. Needs REDIS_URL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=list(settings.WORKER_SLOTS))
        parser.add_argument("--concurrency", type=int, help="processes; the default suits 2 cores")

    def handle(self, *args: Any, queue: str, concurrency: int | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. Without it, `serve` runs the workers itself.")
        if queue in ENGINE_QUEUES and not is_compiled():
            self._compile(queue)
        # Only now, because Master's worker may have been waiting for this one's compiler.
        if queue == "reviews":
            os.nice(_REVIEWS_NICENESS)
        if queue == "master":
            master_status.announce("ready")
            worker_process_init.connect(_load_engine)
        logging.captureWarnings(True)
        setup_logging.connect(_keep_the_sites_logging)
        app.worker_main(
            [
                "--quiet",
                "worker",
                f"--queues={_QUEUES_OF.get(queue, queue)}",
                f"--hostname={queue}@%h",
                f"--concurrency={concurrency or settings.WORKER_SLOTS[queue]}",
                "--without-gossip",
                "--without-heartbeat",
                "--without-mingle",
            ]
        )

    def _compile(self, queue: str) -> None:
        def announce(status: master_status.Status) -> None:
            if queue == "master":
                master_status.announce(status)

        write_status(self.stdout, engine_compiler.NOTICE)
        try:
            engine_compiler.compile_engine(self.stdout, lambda: announce("warming_up"))
        except CommandError:
            announce("failed")
            raise


def _keep_the_sites_logging(**signal: Any) -> None:
    """Celery sets up handlers of its own unless this signal has a receiver."""
    logging.getLogger("celery").setLevel(logging.INFO)


def _load_engine(**signal: Any) -> None:
    master_turns.load_engine()
