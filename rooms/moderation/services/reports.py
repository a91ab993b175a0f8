"""Making a report, and closing one."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from rooms.accounts.models import Player, User
from rooms.chat.models import Message
from rooms.moderation.models import Report, Status, Topic
from rooms.moderation.services.subjects import Subject

LINES_BEFORE, LINES_AFTER = 20, 10


@transaction.atomic
def file(reporter: Player, subject: Subject, topic: Topic, note: str = "") -> Report:
    """Reporting the same thing again adds to the report that is open."""
    place, chat = subject.place, _copy_of_chat(subject, topic)
    report, is_new = Report.objects.select_for_update().get_or_create(
        reporter=reporter,
        player=subject.player,
        topic=topic,
        name=subject.name,
        room_code=place.room.code if place else "",
        message_number=subject.message.number if subject.message else 0,
        status=Status.OPEN,
        defaults={"note": note, "game": place.game if place else None, "chat": chat},
    )
    if not is_new:
        if note not in report.note:
            report.note = f"{report.note}\n\n{note}".strip()
        lines = {line["number"]: line for line in [*report.chat, *chat]}
        report.chat = [lines[number] for number in sorted(lines)]
        report.save(update_fields=["note", "chat"])
    return report


def dismiss(reports: QuerySet[Report], staff: User) -> int:
    """Returns how many were still open."""
    return reports.filter(status=Status.OPEN).update(status=Status.DISMISSED, closed_by=staff)


def _copy_of_chat(subject: Subject, topic: Topic) -> list[dict[str, Any]]:
    """Only one of the two who were talking can show it to staff."""
    if subject.own_seat is None or topic == Topic.NAME:
        return []
    said = Message.objects.filter(room=subject.own_seat.room_id).order_by("-number")
    count = LINES_BEFORE + 1 + LINES_AFTER
    if subject.message:
        number = subject.message.number
        said = said.filter(number__range=(number - LINES_BEFORE, number + LINES_AFTER))
    return [
        {
            "number": message.number,
            "by_reporter": message.seat_id == subject.own_seat.pk,
            "text": message.text,
            "phrase": message.phrase,
            "at": message.created_at.isoformat(),
        }
        for message in reversed(said[:count])
    ]
