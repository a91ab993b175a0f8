"""What happens to reports and the log when a player's account changes, and when they get old."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from rooms.accounts import deletion
from rooms.accounts.models import Player
from rooms.moderation.models import Action, Report, Status

REPORT_LIFE = timedelta(days=180)
_TERMS = ("muted_until", "suspended_until")
_SUBJECT = ("reporter", "player", "topic", "name", "room_code", "message_number")


def hand_over(guest: Player, account: Player) -> None:
    """Signing up is no way out of a mute or a suspension."""
    terms = Player.objects.values(*_TERMS).get(pk=guest.pk)
    for field, until in terms.items():
        if until:
            shorter = Player.objects.filter(pk=account.pk).exclude(**{f"{field}__gte": until})
            shorter.update(**{field: until})
    Action.objects.filter(player=guest).update(player=account)
    for role in ("player", "reporter"):
        same = {field: OuterRef(field) for field in _SUBJECT} | {role: account}
        has_open_twin = Exists(Report.objects.filter(**same, status=Status.OPEN))
        Report.objects.filter(~has_open_twin, **{role: guest}).update(**{role: account})


def forget(player: Player) -> bool:
    """A report that they made stays for staff, without them and without anything they wrote."""
    both = [player, *Player.objects.filter(merged_into=player)]
    made = list(Report.objects.filter(reporter__in=both)[: deletion.ROWS_A_BATCH])
    for report in made:
        report.reporter, report.note = None, ""
        report.chat = [line for line in report.chat if not line["by_reporter"]]
    Report.objects.bulk_update(made, ["reporter", "note", "chat"])
    are_left = [
        len(made) == deletion.ROWS_A_BATCH,
        deletion.delete_some(Action.objects.filter(player__in=both)),
        deletion.delete_some(Report.objects.filter(player__in=both)),
    ]
    return any(are_left)


def collect(player: Player) -> dict[str, object]:
    """Reports about the player are left out, because they would give the reporter away."""
    made = Report.objects.filter(reporter=player).order_by("pk")
    actions = Action.objects.filter(player=player).select_related("game").order_by("pk")
    return {
        "reports": map(_describe_report, made.iterator()),
        "staff_actions": map(_describe_action, actions.iterator()),
    }


def delete_old() -> None:
    old = Report.objects.filter(created_at__lt=timezone.now() - REPORT_LIFE)
    while deletion.delete_some(old):
        deletion.pause_for_other_writers()


def _describe_report(report: Report) -> dict[str, object]:
    fields = {name: getattr(report, name) for name in ("topic", "name", "note")}
    return fields | {"created_at": report.created_at.isoformat()}


def _describe_action(action: Action) -> dict[str, object]:
    return {
        "action": action.kind,
        "reason": action.reason,
        "old_name": action.old_name or None,
        "new_name": action.new_name or None,
        "game": action.game.code if action.game else None,
        "until": action.until.isoformat() if action.until else None,
        "created_at": action.created_at.isoformat(),
    }
