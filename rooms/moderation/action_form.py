"""The form with which staff act on a player or a game."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rooms.accounts import friends
from rooms.accounts.identity import player_of
from rooms.accounts.models import Player, User
from rooms.accounts.names import validate_name
from rooms.common.refusals import Refusal
from rooms.models import Game
from rooms.moderation.models import LONGEST_REASON, ActionKind, Report
from rooms.moderation.services import actions

# Each with its label and the permission that it takes.
_KINDS = {
    ActionKind.RENAMED: (_("Rename"), "rename_player"),
    ActionKind.MUTED: (_("Mute"), "mute_player"),
    ActionKind.SUSPENDED: (_("Suspend"), "suspend_player"),
    ActionKind.VOIDED: (_("Void the game, and refund its rating"), "void_game"),
    ActionKind.UNMUTED: (_("Lift a mute"), "mute_player"),
    ActionKind.UNSUSPENDED: (_("Lift a suspension"), "suspend_player"),
}


def kinds_allowed(staff: User) -> list[tuple[ActionKind, Any]]:
    return [
        (kind, label)
        for kind, (label, permission) in _KINDS.items()
        if staff.has_perm(f"moderation.{permission}")
    ]


class ActionForm(forms.Form):
    """A report or a line of the log names the player. That is the only way to reach a guest."""

    kind = forms.TypedChoiceField(label=_("Action"), coerce=ActionKind, widget=forms.RadioSelect)
    username = forms.CharField(label=_("Username"), required=False, max_length=40)
    days = forms.IntegerField(
        label=_("Days"),
        required=False,
        initial=7,
        min_value=1,
        max_value=3650,
        help_text=_("For a mute or a suspension. If empty, it lasts until it is lifted."),
    )
    new_name = forms.CharField(
        label=_("New name"),
        required=False,
        help_text=_("For renaming an account. If empty, a name is made up."),
        validators=[*User._meta.get_field("username").validators, validate_name],
    )
    game = forms.CharField(
        label=_("Game"), required=False, help_text=_("For voiding: the game's code or its link.")
    )
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, help_text=_("The player is shown this.")
    )

    def __init__(
        self, staff: User, player: Player | None, report: Report | None, data: Any = None
    ) -> None:
        game = report.game if report else None
        super().__init__(data, initial={"game": game.code if game else ""})
        self._staff, self._player, self._report = staff, player, report
        self.fields["kind"].choices = kinds_allowed(staff)  # type: ignore[attr-defined]
        if player:
            del self.fields["username"]

    def act(self) -> bool:
        """Returns whether it was done. If not, the form has the errors."""
        if not self.is_valid():
            return False
        try:
            self._act(**self.cleaned_data)
        except Refusal as refusal:
            self.add_error(None, str(refusal))
        return not self.errors

    def _act(
        self,
        kind: ActionKind,
        days: int | None,
        new_name: str,
        game: str,
        reason: str,
        username: str = "",
    ) -> None:
        decision = actions.Decision(self._staff, reason, self._report)
        if kind is ActionKind.VOIDED:
            return actions.void(_find_game(game), decision)
        player = self._player or player_of(friends.named(username.removeprefix("@")))
        if player.user and player.user.is_staff and not self._staff.is_superuser:
            raise Refusal("staff", gettext("Only a superuser can act on a member of staff."))
        if kind is ActionKind.RENAMED:
            return actions.rename(player, new_name, decision)
        if kind in (ActionKind.MUTED, ActionKind.SUSPENDED):
            return actions.restrict(player, kind, days, decision)
        return actions.lift(player, kind, decision)


def _find_game(code_or_link: str) -> Game:
    pieces = code_or_link.lower().partition("?")[0].partition("#")[0].split("/")[:10]
    if game := Game.objects.filter(code__in=pieces).select_related("room").first():
        return game
    raise Refusal("no_game", gettext("No game has that code. A room's link names no one game."))
