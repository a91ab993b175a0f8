"""Accounts, the players behind both accounts and guests, and who is friends with whom."""

from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least, Lower
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rooms.accounts import steps

PREFERENCES = ("portrait", "theme", "sound", "my_side_at_bottom", "on_watch_page")
# What the site calls the computer and players who have no account.
_RESERVED_NAMES = {"master", "guest", "ronaldo", "messi"}
_TAKEN = _("That username is taken.")
_NAME_RULE = _("2 to 20 letters (A to Z), digits, - or _, starting with a letter or digit.")


def refuse_reserved_name(username: str) -> None:
    if username.lower().rstrip("_-") in _RESERVED_NAMES:
        raise ValidationError(_("The game uses that name itself. Pick another."), "reserved")


class User(AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=20,
        unique=True,
        help_text=_NAME_RULE,
        validators=[
            RegexValidator(r"\A[A-Za-z0-9][A-Za-z0-9_-]+\Z", _NAME_RULE),
            refuse_reserved_name,
        ],
        error_messages={"unique": _TAKEN},
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_TAKEN,
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django holds `_password` from `set_password` until the save, but not for a mere rehash.
        new_password = vars(self).get("_password") is not None
        revoked = new_password or not self.is_active or not self.has_usable_password()
        existed, fields = not self._state.adding, kwargs.get("update_fields")
        super().save(*args, **kwargs)
        if existed and revoked and (fields is None or {"password", "is_active"} & set(fields)):
            steps.sessions_revoked.run(self)


class Portrait(models.TextChoices):
    RONALDO = "ronaldo", _("Ronaldo")
    MESSI = "messi", _("Messi")

    @property
    def other(self) -> "Portrait":
        return Portrait.MESSI if self is Portrait.RONALDO else Portrait.RONALDO


class Theme(models.TextChoices):
    AUTO = "auto", _("Like my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class Player(models.Model):
    """Whoever holds seats and puzzle results: an account, or a guest known by a browser's token.

    With neither, it is a player who has left, kept so that other people's games stay whole.
    """

    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.SET_NULL)
    token_hash = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001
    portrait = models.CharField(max_length=10, choices=Portrait, default=Portrait.RONALDO)
    theme = models.CharField(max_length=10, choices=Theme, default=Theme.AUTO)
    sound = models.BooleanField(default=True)
    # None until the player has been asked, which is when they first play Orange.
    my_side_at_bottom = models.BooleanField(null=True, blank=True)
    on_watch_page = models.BooleanField(default=True, db_default=True)
    nickname = models.CharField(max_length=20, blank=True, default="", db_default="")
    # Set by staff.
    muted_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True, editable=False)
    merged_into = models.ForeignKey(
        "self", null=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # The expiry sweep has found that they have a game, and need never look at them again.
    is_kept = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        indexes = [
            models.Index(
                fields=("created_at",), condition=Q(is_kept=False), name="player_may_expire"
            )
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(user=None) | Q(token_hash=None), name="player_account_or_guest"
            )
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else gettext("Guest")

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()


class PendingDeletion(models.Model):
    """A player whose account is deleted, and some of whose things are still to be erased."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.player_id)


class Friendship(models.Model):
    """A request, and once accepted a friendship. Two people have at most one, whoever asked."""

    sender = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    recipient = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(sender=F("recipient")), name="friendship_of_two"),
            models.UniqueConstraint(
                Least("sender", "recipient"),
                Greatest("sender", "recipient"),
                name="friendship_one_a_pair",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.sender}, {self.recipient}"


class Block(models.Model):
    blocker = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    blocked = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_of_another"),
            models.UniqueConstraint(fields=("blocker", "blocked"), name="block_once"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker}, {self.blocked}"
