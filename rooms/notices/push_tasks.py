"""The Celery tasks of Web Push."""

from celery import shared_task

from rooms.notices.services import push


@shared_task(name=push.TASK)
def send_pushes() -> None:
    # Every process imports the tasks when it starts, and most never send a push.
    from rooms.notices.services import push_delivery

    push_delivery.send_batch()
