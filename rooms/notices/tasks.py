from celery import shared_task

from rooms.notices import push_tasks  # noqa: F401 - Celery looks for tasks only here
from rooms.notices.services import mail


@shared_task(name=mail.TASK)
def send_mail() -> None:
    mail.send_owed()
