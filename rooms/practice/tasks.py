from celery import shared_task

from rooms.practice.services import missed_wins


@shared_task(name=missed_wins.TASK)
def work() -> None:
    missed_wins.work()
