from rooms.notices import push_tasks  # noqa: F401 - Celery looks for tasks only here
