"""Celery workers inside the web process, for when there is no Redis."""

import threading

from celery.worker import WorkController
from django.conf import settings

from config.celery import make_app


def start_embedded_workers() -> None:
    for queue, slots in settings.WORKER_SLOTS.items():
        # A worker selects its queues on its application, so each needs one of its own.
        worker = WorkController(
            app=make_app(),
            hostname=f"{queue}@serve",
            queues=[queue],
            pool_cls="threads",
            concurrency=slots,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
