"""The Celery application."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app(*, current: bool = False) -> Celery:
    app = Celery("wallpass", set_as_current=current)
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
    return app


app = make_app(current=True)
# Tasks are sent from many threads, and "current" holds for one thread only.
app.set_default()
