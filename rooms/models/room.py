"""A room and its two seats."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import Position
from rooms.accounts.models import Player, Portrait
from rooms.models.odds import Odds
from rooms.models.policy import POLICIES, TIME_CONTROLS, Mode, Origin, Policy

_CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_code() -> str:
    """80 random bits, in letters that are not mistaken for each other."""
    return "".join(secrets.choice(_CODE_LETTERS) for _letter in range(16))


class Room(models.Model):
    """Two seats and their series of games. `version` goes up by one with every push."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    mode = models.CharField(max_length=8, choices=Mode)
    version = models.PositiveIntegerField(default=0)
    time_control = models.CharField(
        max_length=5, blank=True, choices=[(name, name) for name in TIME_CONTROLS]
    )
    origin = models.CharField(max_length=10, blank=True, choices=Origin, default="", db_default="")
    rated = models.BooleanField(default=False)
    start_fen = models.CharField(
        max_length=80,
        blank=True,
        default="",
        db_default="",
        help_text=_("The position from which its games start, unless that is the usual one"),
    )
    reserved_for = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="reserved_rooms"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # The expiry sweep has found that the room was used, and need never look at it again.
    is_kept = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=("created_at",), condition=Q(is_kept=False), name="room_may_expire")
        ]
        constraints = [
            models.CheckConstraint(condition=Q(mode__in=Mode.values), name="room_mode_known"),
            models.CheckConstraint(
                condition=Q(mode=Mode.ONLINE) | Q(time_control="", rated=False, reserved_for=None),
                name="room_options_online_only",
            ),
            models.CheckConstraint(
                condition=Q(start_fen="") | Q(rated=False), name="room_set_position_unrated"
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def policy(self) -> Policy:
        return POLICIES[self.mode, self.time_control, self.origin]

    @property
    def start(self) -> Position | None:
        return Position.from_fen(self.start_fen) if self.start_fen else None

    @property
    def odds(self) -> Odds | None:
        return Odds.at(self.start) if self.policy.gives_odds else None


class Seat(models.Model):
    """A place in a room, kept from game to game while colours swap. No player means Master."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text=_("0 for whoever made the room, else 1"))
    player = models.ForeignKey(
        Player,
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="seats",
        db_index=False,
    )
    shared = models.BooleanField(default=False, help_text=_("Both seats are on one device"))
    portrait = models.CharField(max_length=10, choices=Portrait)
    left_at = models.DateTimeField(null=True, blank=True, help_text=_("Empty while connected"))
    is_looking = models.BooleanField(
        default=False, db_default=False, help_text=_("The room is open in a visible tab")
    )

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(number__in=(0, 1)), name="seat_one_of_two"),
            models.CheckConstraint(
                condition=Q(player__isnull=False) | Q(number=1), name="seat_master_is_second"
            ),
            models.UniqueConstraint(fields=("room", "number"), name="seat_taken_once"),
            models.UniqueConstraint(fields=("room", "portrait"), name="seat_portraits_differ"),
            models.UniqueConstraint(
                fields=("room", "player"), condition=Q(shared=False), name="seat_one_a_player"
            ),
        ]
        indexes = [models.Index(fields=("player", "room"), name="seat_rooms_of_player")]

    def __str__(self) -> str:
        """The name in a record: the account's, else a guest's nickname, else the portrait's."""
        if self.is_master:
            return gettext("Master")
        if self.nickname:
            return gettext("%(name)s (guest)") % {"name": self.nickname}
        return self.username or self.get_portrait_display()

    @property
    def shown_name(self) -> str:
        """The name on a page, where Master has a face: "Messi (Master)"."""
        if self.is_master:
            return gettext("%(name)s (Master)") % {"name": self.get_portrait_display()}
        return str(self)

    @property
    def is_master(self) -> bool:
        return self.player_id is None

    @property
    def username(self) -> str | None:
        user = self.player.user if self.player and not self.shared else None
        return user.username if user else None

    @property
    def nickname(self) -> str | None:
        if self.player is None or self.player.user_id or self.shared:
            return None
        return self.player.nickname or None
