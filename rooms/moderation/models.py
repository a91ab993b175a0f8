"""What players have reported, and what staff have done."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rooms.accounts.models import Player, User
from rooms.models import Game

LONGEST_NOTE = 500
LONGEST_REASON = 300


class Topic(models.TextChoices):
    PLAYER = "player", _("Behaviour")
    NAME = "name", _("Name")
    MESSAGE = "message", _("Message")


class Status(models.TextChoices):
    OPEN = "open", pgettext_lazy("report", "Open")
    HANDLED = "handled", pgettext_lazy("report", "Acted on")
    DISMISSED = "dismissed", pgettext_lazy("report", "Dismissed")


class Report(models.Model):
    """`name` and `chat` are copies, which outlast a renaming and the expiry of the messages."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    # Empty once the reporter has deleted their account.
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    topic = models.CharField(_("topic"), max_length=8, choices=Topic)
    name = models.CharField(_("name when reported"), max_length=60)
    note = models.TextField(_("note"), blank=True)
    room_code = models.CharField(max_length=16, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    # 0 unless a message is reported.
    message_number = models.PositiveIntegerField(default=0)
    # Lines of {"number", "by_reporter", "text", "phrase", "at"}, oldest first.
    chat = models.JSONField(default=list)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)
    closed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ("view",)
        permissions = [("dismiss_report", "Can dismiss a report")]
        constraints = [
            models.UniqueConstraint(
                fields=("reporter", "player", "topic", "name", "room_code", "message_number"),
                condition=Q(status=Status.OPEN),
                name="report_open_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_topic_display()}: {self.name}"


class ActionKind(models.TextChoices):
    RENAMED = "renamed", _("Renamed")
    MUTED = "muted", pgettext_lazy("by staff", "Muted")
    UNMUTED = "unmuted", _("Mute lifted")
    SUSPENDED = "suspended", _("Suspended")
    UNSUSPENDED = "unsuspended", _("Suspension lifted")
    VOIDED = "voided", _("Game voided")


class Action(models.Model):
    """One line of the log. A voided game has a line for each of its players."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    kind = models.CharField(_("action"), max_length=12, choices=ActionKind)
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON, blank=True)
    until = models.DateTimeField(_("until"), null=True)
    old_name = models.CharField(_("old name"), max_length=20, blank=True)
    new_name = models.CharField(_("new name"), max_length=20, blank=True)
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="+", verbose_name=_("game")
    )
    report = models.ForeignKey(
        Report, models.SET_NULL, null=True, related_name="+", verbose_name=_("report")
    )
    staff = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("member of staff")
    )
    created_at = models.DateTimeField(_("date"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("action")
        verbose_name_plural = _("actions")
        default_permissions = ("view",)
        permissions = [
            ("rename_player", "Can rename a player"),
            ("mute_player", "Can mute a player, and lift a mute"),
            ("suspend_player", "Can suspend a player, and lift a suspension"),
            ("void_game", "Can void a game"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.player}"
