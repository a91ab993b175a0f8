"""The Celery tasks of Web Push."""
