"""A worker's part: take some owed pushes, send those that are still news, and store the outcome."""

import json
import logging
from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from rooms.models import Seat
from rooms.notices.models import Notice
from rooms.notices.models.push import OwedPush, PushSubscription
from rooms.notices.services import push, wording
from rooms.notices.services.push_client import Answer, Message, Outcome, send_all

BATCH = 100
LEASE = timedelta(seconds=15)
LIFE = timedelta(days=7)
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS, _LONGEST_RETRY_AFTER_SECONDS = 5, 900, 3600
_SILENT_HOST_WAIT = timedelta(seconds=30)
_log = logging.getLogger(__name__)


def send_batch() -> None:
    """One batch for each task, so that mail in the same queue gets its turn."""
    if not (claimed := _claim()):
        return
    push.sweep()  # Another worker can start on what is left.
    messages = {}
    for owed in _still_news(claimed):
        try:
            messages[owed] = _message(owed)
        except Exception:  # One notice that cannot be worded must not hold back the batch for ever.
            _log.exception("A push could not be written")
    answers = dict(zip(messages, send_all(list(messages.values())), strict=True))
    _settle(claimed, answers)
    _log_failures(answers)


def _claim() -> list[int]:
    """They fall due again when the lease is over, so a killed worker loses nothing."""
    if not push.due().exists():  # On SQLite, even an empty transaction makes moves wait.
        return []
    with transaction.atomic():
        free = push.due().order_by("due_at").select_for_update(skip_locked=True)
        ids = list(free.values_list("pk", flat=True)[:BATCH])
        leased = OwedPush.objects.filter(pk__in=ids)
        leased.update(due_at=timezone.now() + LEASE, tries=F("tries") + 1)
    return ids


def _still_news(ids: list[int]) -> list[OwedPush]:
    now = timezone.now()
    same_game = Q(player=OuterRef("notice__player"), room=OuterRef("notice__room"))
    newer = Notice.objects.filter(
        same_game, created_at__gt=OuterRef("notice__created_at"), expires_at__gt=now
    )
    return list(
        OwedPush.objects.filter(
            ~Exists(Seat.objects.filter(same_game, is_looking=True)),
            ~Exists(newer),
            pk__in=ids,
            notice__seen_at=None,
            notice__expires_at__gt=now,
            notice__created_at__gt=now - LIFE,
            notice__player=F("subscription__player"),
        ).select_related("subscription", "notice__room")
    )


def _message(owed: OwedPush) -> Message:
    notice, subscription = owed.notice, owed.subscription
    with translation.override(subscription.language):
        title, body, url = map(str, wording.describe(notice))
    tag = notice.room.code if notice.room else f"notice-{notice.pk}"
    # A service need not take more than 4 KB.
    content = {"title": Truncator(title).chars(150), "body": Truncator(body).chars(450)}
    content |= {"url": url, "tag": tag, "language": subscription.language}
    return Message(
        subscription,
        json.dumps({**content, "at": notice.created_at.isoformat()}, ensure_ascii=False),
        # The service can read the topic, and a room's code lets anyone in.
        topic=salted_hmac("push topic", f"{subscription.pk} {tag}").hexdigest()[:32],
        seconds_to_live=max(1, int((notice.created_at + LIFE - timezone.now()).total_seconds())),
    )


@transaction.atomic
def _settle(claimed: list[int], answers: dict[OwedPush, Answer]) -> None:
    now = timezone.now()
    again = [owed for owed, answer in answers.items() if answer.outcome.may_pass]
    for owed in again:
        wait = min(_FIRST_WAIT_SECONDS * 2 ** (owed.tries - 1), _LONGEST_WAIT_SECONDS)
        asked = min(answers[owed].retry_after, _LONGEST_RETRY_AFTER_SECONDS)
        owed.due_at = now + timedelta(seconds=max(wait, asked))
    OwedPush.objects.bulk_update(again, ["due_at"])
    OwedPush.objects.filter(pk__in=set(claimed) - {owed.pk for owed in again}).delete()

    gone = [o.subscription.endpoint for o, a in answers.items() if a.outcome is Outcome.GONE]
    PushSubscription.objects.filter(endpoint__in=gone).delete()

    heard = {o.subscription.host for o, a in answers.items() if a.outcome is not Outcome.SILENT}
    for host in {owed.subscription.host for owed in answers} - heard:
        waiting = push.due().filter(subscription__endpoint__startswith=f"https://{host}/")
        ids = waiting.select_for_update(skip_locked=True, of=["self"]).values("pk")
        OwedPush.objects.filter(pk__in=ids).update(due_at=now + _SILENT_HOST_WAIT)


def _log_failures(answers: dict[OwedPush, Answer]) -> None:
    """By host, because whoever has a whole address can send to it."""
    failures = Counter(
        (owed.subscription.host, answer.reason, "kept" if answer.outcome.may_pass else "dropped")
        for owed, answer in answers.items()
        if answer.outcome not in (Outcome.TAKEN, Outcome.GONE)
    )
    for (host, reason, fate), count in failures.items():
        _log.warning("Pushes to %s failed (%s), and %d were %s", host, reason, count, fate)
