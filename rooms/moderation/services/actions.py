"""What staff can do to a player. An action, its log and its notice are one transaction."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext

from rooms.accounts.models import Player, User
from rooms.common.refusals import Refusal
from rooms.models import Ending, Game
from rooms.moderation.models import Action, ActionKind, Report, Status
from rooms.notices.models import Kind
from rooms.notices.services import inbox
from rooms.realtime import pushes
from rooms.services import commands, endings
from rooms.services.actors import Actor, System
from rooms.services.loading import LockedRoom

UNTIL_LIFTED = datetime(9000, 1, 1, tzinfo=UTC)
_FIELDS = {
    ActionKind.MUTED: "muted_until",
    ActionKind.UNMUTED: "muted_until",
    ActionKind.SUSPENDED: "suspended_until",
    ActionKind.UNSUSPENDED: "suspended_until",
}


@dataclass(frozen=True)
class Decision:
    """Who acts and why. The player is shown the reason, but not who gave it."""

    staff: User
    reason: str
    report: Report | None = None


@transaction.atomic
def rename(player: Player, new_name: str, decision: Decision) -> None:
    """An account gets `new_name`, or a made-up one. A guest just loses the nickname."""
    player = _locked(player)
    if user := player.user:
        old_name, new_name = user.username, new_name or f"player{secrets.randbelow(10**8):08}"
        try:
            with transaction.atomic():
                User.objects.filter(pk=user.pk).update(username=new_name)
        except IntegrityError:
            raise Refusal("name_taken", gettext("That username is taken.")) from None
    elif player.nickname:
        old_name, new_name = player.nickname, ""
        Player.objects.filter(pk=player.pk).update(nickname="")
    else:
        raise Refusal("no_name", gettext("That guest has no nickname."))
    _record(player.pk, ActionKind.RENAMED, decision, old_name=old_name, new_name=new_name)
    transaction.on_commit(lambda: pushes.close_player_sockets(player))  # Their pages then reload.


@transaction.atomic
def restrict(player: Player, kind: ActionKind, days: int | None, decision: Decision) -> None:
    """Mute or suspend, in place of any earlier term. With no `days`, until it is lifted."""
    player, until = _locked(player), timezone.now() + timedelta(days) if days else None
    Player.objects.filter(pk=player.pk).update(**{_FIELDS[kind]: until or UNTIL_LIFTED})
    _record(player.pk, kind, decision, until=until)


@transaction.atomic
def lift(player: Player, kind: ActionKind, decision: Decision) -> None:
    player, field = _locked(player), _FIELDS[kind]
    restricted = Player.objects.filter(pk=player.pk, **{f"{field}__gt": timezone.now()})
    if not restricted.update(**{field: None}):
        raise Refusal("not_restricted", gettext("There is nothing to lift."))
    _record(player.pk, kind, decision)


def void(game: Game, decision: Decision) -> None:
    """It loses its winner, and both players get back what it did to their ratings."""
    commands.run(_void, game.room.code, System.SITE, game.number, decision)


def _void(locked: LockedRoom, actor: Actor, number: int, decision: Decision) -> None:
    game = locked.room.games.get(number=number)
    if game.ending == Ending.ABORTED:
        raise Refusal("already_void", gettext("That game has been called off already."))
    endings.void(locked, actor, number)
    for player_id in {seat.player_id for seat in locked.seats if seat.player_id}:
        _record(player_id, ActionKind.VOIDED, decision, game=game)


def _locked(player: Player) -> Player:
    """A guest may have signed in since they were reported."""
    found = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if found.merged_into:
        return _locked(found.merged_into)
    if found.user_id is None and found.token_hash is None:
        raise Refusal("no_player", gettext("That account has been deleted."))
    return found


def _record(player_id: int, kind: ActionKind, decision: Decision, **fields: Any) -> None:
    action = Action.objects.create(player_id=player_id, kind=kind, **vars(decision), **fields)
    details: dict[str, object] = {
        "action": kind,
        "reason": action.reason,
        "name": action.new_name,
        "until": action.until and action.until.isoformat(),
    }
    room = action.game.room if action.game else None
    inbox.notify(player_id, Kind.MODERATION, f"action:{action.pk}", room, details)
    if report := decision.report:
        still_open = Report.objects.filter(pk=report.pk, status=Status.OPEN)
        still_open.update(status=Status.HANDLED, closed_by=decision.staff)
