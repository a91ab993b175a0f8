"""Giving a guest a nickname."""

from contextlib import suppress

from django.utils.translation import gettext

from rooms.accounts.models import Player
from rooms.common.refusals import Refusal
from rooms.models import Connection
from rooms.services import commands, state
from rooms.services.actors import Actor
from rooms.services.loading import LockedRoom

# Any further rooms show the name at their next snapshot.
_ROOMS_TOLD = 20


def rename(player: Player, nickname: str) -> None:
    """Store a nickname that `nickname_rules.clean` has passed, and show it in the open rooms."""
    if player.user_id:
        raise Refusal("has_account", gettext("You are signed in, so you play under your username."))
    if player.is_muted or player.is_suspended:
        raise Refusal("muted", gettext("Staff have stopped you from changing your name for now."))
    guest = Player.objects.filter(pk=player.pk, merged_into=None)
    if not guest.exclude(nickname=nickname).update(nickname=nickname):
        return
    watched = Connection.objects.filter(room__in=player.seats.values("room")).order_by("-room")
    for _pk, code in watched.values_list("room", "room__code").distinct()[:_ROOMS_TOLD]:
        with suppress(Refusal):  # It has just been closed.
            commands.run(_show_names, code, player.pk)


def _show_names(locked: LockedRoom, actor: Actor) -> None:
    state.publish(locked)
