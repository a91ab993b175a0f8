"""Settings, routes and the processes that run the site."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
