"""Accounts, and the players behind both accounts and guests."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("That username is taken."),
            )
        ]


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
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(user=None) | Q(token_hash=None), name="player_account_or_guest"
            )
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else gettext("Guest")
