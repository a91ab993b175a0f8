from celery import shared_task

from rooms.archive.services import batches


@shared_task(name=batches.TASK)
def work() -> None:
    batches.work()
