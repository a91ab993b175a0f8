from celery import shared_task

from rooms.review import jobs, working


@shared_task(name=jobs.TASK)
def work() -> None:
    working.work()
